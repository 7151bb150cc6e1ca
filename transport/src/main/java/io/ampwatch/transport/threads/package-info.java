/** Background threads that stop when asked, and never die unnoticed. */
package io.ampwatch.transport.threads;
