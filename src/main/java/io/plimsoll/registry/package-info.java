/** What users declare: clusters and their node groups. */
@NullMarked
package io.plimsoll.registry;

import org.jspecify.annotations.NullMarked;
