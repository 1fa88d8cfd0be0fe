/** Would kube-scheduler put this pod there? Its filters, and a placement that forks and reverts. */
@NullMarked
package io.plimsoll.scheduling;

import org.jspecify.annotations.NullMarked;
