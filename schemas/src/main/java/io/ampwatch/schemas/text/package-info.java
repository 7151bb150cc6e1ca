/** Figures and users' names as text, for people, SQL and shells. */
package io.ampwatch.schemas.text;
