package weir.store;

import java.time.Duration;

/**
 * How much is kept.
 *
 * @param budgetBytes for Weir's tables, and for whatever the caller of {@link Retention} counts beside them
 */
public record RetentionPolicy(long budgetBytes, Duration raw, Duration minutes, Duration hours) {}
