const WAYS = [
  { purpose: "On a host of the fabric, read its counters", command: "./weir serve --source perfquery" },
  { purpose: "With no hardware, watch a simulated cluster", command: "./weir serve --demo" },
  {
    purpose: "From another host, send counters to the Kafka that this Weir reads",
    command: "./weir collect --source perfquery --kafka HOST:PORT",
  },
];

export function NoSource() {
  return (
    <section className="panel no-source" data-testid="no-source">
      <h2>No fabric is connected yet</h2>
      <p className="muted">Connect a source in one of these ways. The page will show the fabric as its data arrives.</p>
      {WAYS.map(({ purpose, command }) => (
        <div key={command}>
          <p>{purpose}:</p>
          <pre>
            <code>{command}</code>
          </pre>
        </div>
      ))}
    </section>
  );
}
