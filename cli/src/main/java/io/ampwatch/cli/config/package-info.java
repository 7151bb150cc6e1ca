/**
 * The configuration file. {@code ConfigFile} reads it into {@code Config}, which is its shape, and {@code
 * RoleSettings} derives what each role takes from it. A refusal names the line and the key, and never a value.
 */
package io.ampwatch.cli.config;
