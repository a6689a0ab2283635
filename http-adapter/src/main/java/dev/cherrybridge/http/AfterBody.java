package dev.cherrybridge.http;

import java.util.function.Function;

record AfterBody(int maxBytes, Response tooLarge, Function<byte[], Reply> next) implements Reply {}
