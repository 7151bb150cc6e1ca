/** Wires the roles of a running instance together, with its data folder, embedded broker, web server and health. */
package io.ampwatch.cli.service;
