/** What the engine records: leases, decisions, operations, memory and reports. */
@NullMarked
package io.plimsoll.journal;

import org.jspecify.annotations.NullMarked;
