package weir.formats.envelope;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.formats.envelope.wire.Wire;

/** Maps a job list to its schema, and back. */
final class JobsCodec {
    private JobsCodec() {}

    static Wire.JobList write(JobList jobs) {
        Wire.JobList.Builder out = Wire.JobList.newBuilder();
        jobs.jobs().forEach(job -> out.addJobs(write(job)));
        jobs.hostStates()
                .forEach((host, state) -> out.addHostStates(
                        Wire.JobList.HostState.newBuilder().setHost(host).setState(state)));
        return out.build();
    }

    private static Wire.JobList.Job write(Job job) {
        Wire.JobList.Job.Builder out = Wire.JobList.Job.newBuilder()
                .setId(job.id())
                .setName(job.name())
                .addAllHosts(job.hosts())
                .setUser(job.user())
                .setState(job.state())
                .setAccount(job.account())
                .setGpus(job.gpus())
                .setRawId(job.rawId());
        Optional.ofNullable(job.start()).ifPresent(start -> out.setStart(write(start)));
        Optional.ofNullable(job.end()).ifPresent(end -> out.setEnd(write(end)));
        return out.build();
    }

    private static Wire.JobList.Time write(Instant time) {
        return Wire.JobList.Time.newBuilder()
                .setSeconds(time.getEpochSecond())
                .setNanos(time.getNano())
                .build();
    }

    static JobList read(Wire.JobList in) {
        Map<String, String> hostStates = new HashMap<>();
        in.getHostStatesList().forEach(host -> hostStates.put(host.getHost(), host.getState()));
        return new JobList(in.getJobsList().stream().map(JobsCodec::read).toList(), hostStates);
    }

    private static Job read(Wire.JobList.Job in) {
        return new Job(
                in.getId(),
                in.getName(),
                in.getHostsList(),
                in.getUser(),
                in.getState(),
                in.hasStart() ? read(in.getStart()) : null,
                in.hasEnd() ? read(in.getEnd()) : null,
                in.getAccount(),
                Math.max(0, in.getGpus()),
                in.getRawId());
    }

    private static Instant read(Wire.JobList.Time time) {
        return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
    }
}
