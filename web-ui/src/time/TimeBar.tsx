import "./time.css";
import { useIsFetching } from "@tanstack/react-query";
import { Pause, Play, SkipForward } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { useSearchParams } from "react-router";
import { PAST_KEY } from "../api/fabricQuery";
import { useFabric } from "../shell/fabric";
import { moment, seconds } from "./instant";
import { RangePicker } from "./RangePicker";
import { isRecording, stopsOf } from "./timeline";
import { useTime } from "./useTime";

const MOST_STOPS = 240;
const PLAY_STEP_MS = 400;

/** Live or past, with play, pause and scrub. Playing waits for each moment's data, so it never runs ahead of it. */
export function TimeBar() {
  const recording = isRecording(useFabric());
  const time = useTime();
  const [search] = useSearchParams();
  const [started, setStarted] = useState(search.has("play"));
  const loading = useIsFetching({ queryKey: [PAST_KEY] }) > 0;
  const { count, step } = stopsOf(time, MOST_STOPS);
  const stop = time.at === undefined ? count : count - Number((time.to - time.at) / step);
  const seek = (index: number) => time.seek(time.to - BigInt(count - index) * step);
  const playing = started && time.mode === "fixed" && stop < count;
  const running = playing || time.mode === "live";
  const write = (at: bigint) => moment(at, seconds(time.interval));

  const advance = useEffectEvent(() => seek(stop + 1));
  useEffect(() => {
    if (!playing || loading) return;
    const timer = setTimeout(advance, PLAY_STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, loading, stop]);

  function toggle() {
    setStarted(!running);
    if (time.mode === "live") seek(count);
    else if (!running && stop === count) seek(1);
  }

  const shown = time.mode === "live" ? "Live" : time.at === undefined ? "Mean of the range" : `At ${write(time.at)}`;
  return (
    <section className="time-bar" aria-label="Time">
      <RangePicker />
      <button
        className="icon"
        aria-label={running ? "Pause" : "Play"}
        title={running ? "Pause" : "Play"}
        onClick={toggle}
      >
        {running ? <Pause /> : <Play />}
      </button>
      <span className="muted">{write(time.from)}</span>
      <input
        type="range"
        aria-label="Moment shown"
        aria-valuetext={shown}
        min={1}
        max={count}
        value={stop}
        onChange={(event) => {
          setStarted(false);
          seek(event.target.valueAsNumber);
        }}
      />
      <span className="muted">{write(time.to)}</span>
      <strong className={`shown ${time.mode}`} data-testid="time-shown">
        {shown}
      </strong>
      {time.mode === "fixed" && (
        <button onClick={() => time.follow()}>
          <SkipForward />
          {recording ? "Whole recording" : "Go live"}
        </button>
      )}
    </section>
  );
}
