/**
 * The life cycle of an alert. A rule gives findings; they become reasons that hold and clear; the reasons open,
 * escalate and resolve one alert for each rule and subject.
 */
package io.ampwatch.rules.alerts;
