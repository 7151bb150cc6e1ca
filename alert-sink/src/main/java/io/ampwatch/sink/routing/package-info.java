/** Which alerts a receiver gets: routes, who may be paged, silences and maintenance windows. */
package io.ampwatch.sink.routing;
