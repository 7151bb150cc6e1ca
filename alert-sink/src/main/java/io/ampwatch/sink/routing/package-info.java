/** Which alerts a receiver gets: routes, who may be paged, silences, maintenance windows and acknowledgements. */
package io.ampwatch.sink.routing;
