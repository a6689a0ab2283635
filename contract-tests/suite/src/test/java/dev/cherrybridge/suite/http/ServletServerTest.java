package dev.cherrybridge.suite.http;

class ServletServerTest extends ServerContract {
    @Override
    Host host() {
        return Host.SERVLET;
    }
}
