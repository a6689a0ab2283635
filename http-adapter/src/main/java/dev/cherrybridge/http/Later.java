package dev.cherrybridge.http;

import java.util.concurrent.CompletionStage;

record Later(CompletionStage<Response> response) implements Reply {}
