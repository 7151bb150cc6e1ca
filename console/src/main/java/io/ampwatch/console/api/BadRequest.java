package io.ampwatch.console.api;

import io.ampwatch.schemas.refusals.Refusal;

/** A request that the console's API cannot carry out as it stands. The answer is HTTP 400. */
final class BadRequest extends Refusal {
    BadRequest(String message) {
        super(message);
    }
}
