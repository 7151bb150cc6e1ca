/**
 * The ampwatch command: one class for each subcommand, and the options that several share. {@link
 * io.ampwatch.cli.Main} lists them.
 */
package io.ampwatch.cli;
