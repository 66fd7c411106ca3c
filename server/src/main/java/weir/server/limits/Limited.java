package weir.server.limits;

import jakarta.enterprise.util.Nonbinding;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The route waits for a turn in a lane, and is stopped at its time limit or when its client goes away. */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Limited {
    @Nonbinding
    RequestClass value();

    /** Without {@code from} or {@code to} the route answers from memory, and needs no turn. */
    @Nonbinding
    boolean onlyPast() default false;
}
