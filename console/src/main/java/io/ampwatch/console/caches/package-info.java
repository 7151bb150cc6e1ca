/** What the console holds in memory. Each instance reads its topics whole, so any one can show everything. */
package io.ampwatch.console.caches;
