/**
 * What the sink, the console and the commands share about alerts: matching them, silencing them and linking to them.
 */
package io.ampwatch.schemas.alerts;
