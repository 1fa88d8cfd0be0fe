/** What users write: records that are both request bodies and stored documents, and their rules. */
@NullMarked
package io.plimsoll.registry.spec;

import org.jspecify.annotations.NullMarked;
