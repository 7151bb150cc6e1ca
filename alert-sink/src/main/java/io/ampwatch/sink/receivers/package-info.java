/**
 * One file for each type of receiver, with its settings and its wire format. To add a type, write such a file and list
 * its settings in the {@code permits} of {@code ReceiverSettings}.
 */
package io.ampwatch.sink.receivers;
