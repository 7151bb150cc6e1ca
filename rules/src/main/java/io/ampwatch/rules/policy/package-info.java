/** The configuration as the rules see it: thresholds by subject, and the settings of each system. */
package io.ampwatch.rules.policy;
