/**
 * The web console. {@code Console} joins its three parts: the pages, the JSON API that they call, and the caches that
 * the API answers from. {@code Guard} decides who may ask.
 */
package io.ampwatch.console;
