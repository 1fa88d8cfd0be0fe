package io.plimsoll.cloud;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a text field of a settings record that is stored encrypted and never returned. Left out of a write, it stays. */
@Target({ElementType.RECORD_COMPONENT, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
public @interface Secret {

    /** Fields of the same record that say whose secret it is. When one of them changes, it does not stay. */
    String[] of() default {};
}
