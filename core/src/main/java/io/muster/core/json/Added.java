package io.muster.core.json;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a field or an event that release 0.1.0 does not know, and would drop or stop at. No request may use it while that release still runs.
 * A field is in use unless it is null, false, zero or empty.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.TYPE})
public @interface Added {
    /** What users call it. */
    String value();
}
