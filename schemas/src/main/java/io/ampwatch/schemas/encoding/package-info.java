/** Records as bytes, in every released version, and as JSON. */
package io.ampwatch.schemas.encoding;
