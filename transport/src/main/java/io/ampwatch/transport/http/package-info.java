/** HTTP calls and TLS, with no secret in any error. */
package io.ampwatch.transport.http;
