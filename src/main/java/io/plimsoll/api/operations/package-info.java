/** Grows and drains: following them, and calling them off. */
@NullMarked
package io.plimsoll.api.operations;

import org.jspecify.annotations.NullMarked;
