/** The JSON API and the downloads. {@code Api} lists the paths, and each answer is a record made from the caches. */
package io.ampwatch.console.api;
