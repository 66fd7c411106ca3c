import { FileUp, FolderUp, Upload as UploadIcon, X } from "lucide-react";
import { useId, useMemo, useRef, type ChangeEvent } from "react";
import { Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { bytes, counted } from "../../units/format";
import { Cause } from "./Cause";
import { chosen, excess, idProblem, MAX_BYTES, parcelOf, suggestedId } from "./selection";
import type { Member } from "./tar";
import { send, setUpload, startOver, type Upload } from "./upload";

type Step<Name> = Extract<Upload, { step: Name }>;
type Props = Step<"choosing"> & { taken: string[]; onFiles: (members: Member[]) => void };

export function Chooser({ onFiles, ...props }: Props) {
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const empty = props.members.length === 0;
  function choose({ target }: ChangeEvent<HTMLInputElement>) {
    onFiles(chosen(target.files ?? []));
    target.value = "";
  }
  return (
    <>
      <div className="drop-zone" data-testid="drop-zone">
        {empty && <UploadIcon />}
        <strong>{empty ? "Drop dumps, a folder, an ibdiagnet archive or a trace here" : "Drop more files here"}</strong>
        {empty && (
          <p className="muted">
            Weir knows each file by its content, and makes a fabric to explore with no hardware attached. The cables
            alone are enough. Up to {bytes(MAX_BYTES)}.
          </p>
        )}
        <div className="row">
          <button className={empty ? "primary" : undefined} onClick={() => files.current?.click()}>
            <FileUp /> Choose files
          </button>
          <button onClick={() => folder.current?.click()}>
            <FolderUp /> Choose a folder
          </button>
        </div>
        <input ref={files} type="file" hidden multiple onChange={choose} />
        <input ref={folder} type="file" hidden {...{ webkitdirectory: "" }} onChange={choose} />
      </div>
      {props.error && (
        <div className="banner bad" role="alert">
          <Cause message={props.error.message} />
        </div>
      )}
      {!empty && <Chosen {...props} />}
    </>
  );
}

function Chosen({ members, id: typed, fileTimes = false, taken }: Omit<Props, "onFiles">) {
  const problemId = useId();
  const parcel = useMemo(() => parcelOf(members), [members]);
  const paths = members.map(({ path }) => path);
  const id = typed ?? suggestedId(paths, taken);
  const badId = idProblem(id, taken);
  const problem = excess(members.length, parcel.body.size) ?? badId;
  const remove = (member: Member) =>
    setUpload({ step: "choosing", id: typed, fileTimes, members: members.filter((each) => each !== member) });
  const columns: Column<Member>[] = [
    { title: "File", cell: ({ path }) => path, order: ({ path }) => path },
    { title: "Size", number: true, cell: ({ file }) => bytes(file.size), order: ({ file }) => file.size },
    {
      title: "Leave out",
      number: true,
      cell: (member) => (
        <button className="icon" aria-label={`Leave out ${member.path}`} onClick={() => remove(member)}>
          <X />
        </button>
      ),
    },
  ];
  const size = members.reduce((sum, { file }) => sum + file.size, 0);
  return (
    <Panel title={`${counted(members.length, "file")}, ${bytes(size)}`} className="chosen">
      <form
        className="panel-body row"
        onSubmit={(event) => {
          event.preventDefault();
          void send(members, parcel, id, fileTimes);
        }}
      >
        <label className="row">
          Name of the new fabric
          <input
            value={id}
            size={28}
            spellCheck={false}
            aria-invalid={badId !== undefined}
            aria-describedby={problemId}
            onChange={({ target }) => setUpload({ step: "choosing", members, fileTimes, id: target.value })}
          />
        </label>
        <label className="row" title="For sweeps that state no time. A copy may have changed these times.">
          <input
            type="checkbox"
            checked={fileTimes}
            onChange={({ target }) => setUpload({ step: "choosing", members, id: typed, fileTimes: target.checked })}
          />
          Use the files’ modification times
        </label>
        <button className="primary" disabled={problem !== undefined}>
          Upload and read
        </button>
        <button type="button" onClick={startOver}>
          Clear
        </button>
        <span id={problemId} className="problem" role="status">
          {problem}
        </span>
      </form>
      <Table label="Chosen files" columns={columns} rows={members} rowKey={({ path }) => path} />
    </Panel>
  );
}

export function Sending({ parcel, sentBytes, cancel }: Step<"sending">) {
  const total = parcel.body.size;
  const sent = sentBytes >= total;
  return (
    <div className="drop-zone">
      <strong role="status">
        {sent ? "Reading" : "Sending"} {parcel.name}…
      </strong>
      <progress aria-label="Upload" max={total} value={sent ? undefined : sentBytes} />
      <p className="muted">
        {bytes(sentBytes)} of {bytes(total)} sent
      </p>
      <button onClick={cancel}>Cancel</button>
    </div>
  );
}
