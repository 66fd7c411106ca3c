import { useEffect, useState } from "react";
import { useFabric } from "../../shell/fabric";
import { useTime } from "../../time/useTime";

/** Data is late once this many intervals, and a few seconds for delivery, have passed without a sweep. */
const LATE_INTERVALS = 3;
const DELIVERY_SECONDS = 5;

/** The last sweep's age in seconds. It grows by the browser's clock, so also while the server is away. */
export function useFreshness() {
  const { lastSweep, intervalSeconds } = useFabric();
  const live = useTime().mode === "live";
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const age = (now - Date.parse(lastSweep)) / 1000;
  return { age, late: live && age > LATE_INTERVALS * intervalSeconds + DELIVERY_SECONDS };
}
