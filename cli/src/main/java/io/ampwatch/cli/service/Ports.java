package io.ampwatch.cli.service;

import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** Tries a port before a server does, whose own failure would be a page of stack traces. */
public final class Ports {
    private Ports() {}

    static boolean isFree(String host, int port) {
        try {
            requireFree(host, port, "");
            return true;
        } catch (BadUsage e) {
            return false;
        }
    }

    static void requireFree(String host, int port, String setting) {
        try {
            new ServerSocket(port, 1, InetAddress.getByName(host)).close();
        } catch (IOException e) {
            throw new BadUsage("cannot listen on " + host + ":" + port + " (" + e.getMessage()
                    + "): free the port, or set " + setting + " in the configuration");
        }
    }

    public static int anyFree() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
