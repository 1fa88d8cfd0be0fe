/** Who may do what, and who did what: tokens, roles, scopes and the audit trail. */
@NullMarked
package io.plimsoll.access;

import org.jspecify.annotations.NullMarked;
