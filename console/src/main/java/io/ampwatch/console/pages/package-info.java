/** The pages, which are static files. Their scripts fill them from the JSON API. */
package io.ampwatch.console.pages;
