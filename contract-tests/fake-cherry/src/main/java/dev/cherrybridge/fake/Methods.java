package dev.cherrybridge.fake;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The methods of a generation, with the checks that come before and after each. */
final class Methods {
    private final Map<String, Function<Call, ObjectNode>> handlers = new HashMap<>();
    private final Desktop desktop;

    Methods(Desktop desktop) {
        this.desktop = desktop;
        ConnectionMethods connection = new ConnectionMethods(desktop);
        handlers.put("connection.hello", connection::hello);
        handlers.put("connection.authenticate", connection::authenticate);
        handlers.put("connection.refresh", connection::refresh);
        handlers.put("connection.ping", connection::ping);
        handlers.put("connection.endpoints", connection::endpoints);
        handlers.put("pairing.claim", connection::claim);
        handlers.put("pairing.get", connection::claimStatus);

        ReadMethods reads = new ReadMethods(desktop);
        handlers.put("agent.agents.list", reads::agents);
        handlers.put("agent.workspaces.list", reads::workspaces);
        handlers.put("agent.sessions.list", reads::sessions);
        handlers.put("agent.sessions.get", reads::session);
        handlers.put("agent.messages.list", reads::messages);
        handlers.put("agent.parts.list", reads::parts);
        handlers.put("agent.content.read", reads::content);
        handlers.put("agent.interactions.list", reads::cards);
        handlers.put("agent.interactions.get", reads::card);

        CommandMethods commands = new CommandMethods(desktop);
        handlers.put("agent.sessions.create", commands::create);
        handlers.put("agent.messages.send", commands::send);
        handlers.put("agent.executions.cancel", commands::cancel);
        handlers.put("agent.interactions.respond", commands::respond);
        handlers.put("agent.commands.get", desktop.receipts::get);

        handlers.put(
                "agent.sessions.subscribe", call -> call.link().subscriptions.subscribe(call));
        handlers.put("agent.checkpoints.read", call -> call.link().subscriptions.readCheckpoint(call));
        handlers.put(
                "agent.subscriptions.activate",
                call -> call.link().subscriptions.activate(call));
        handlers.put(
                "agent.subscriptions.ack", call -> call.link().subscriptions.acknowledge(call));
        handlers.put(
                "agent.subscriptions.close", call -> call.link().subscriptions.close(call));

        if (desktop.generation.hasUploads()) {
            handlers.put("agent.uploads.prepare", desktop.uploads::prepare);
            handlers.put("agent.uploads.get", desktop.uploads::get);
            handlers.put("agent.uploads.resume", desktop.uploads::resume);
            handlers.put("agent.uploads.complete", desktop.uploads::complete);
            handlers.put("agent.uploads.cancel", desktop.uploads::cancel);
            handlers.put("agent.attachments.present", new Selections(desktop.catalog)::present);
        }
        if (desktop.generation == Generation.LATEST) {
            handlers.put("agent.tasks.list", desktop.tasks::list);
            handlers.put("agent.tasks.get", desktop.tasks::get);
            handlers.put("agent.tasks.runs.list", desktop.tasks::runs);
            handlers.put("agent.tasks.runs.get", desktop.tasks::run);
            handlers.put("agent.tasks.content.read", desktop.tasks::content);
        }
    }

    boolean has(String method) {
        return handlers.containsKey(method);
    }

    void checkRequest(Call call) {
        if (!has(call.method())) {
            throw Refusal.rpc(-32601, "Method not found");
        }
        Optional<String> problem = Wire.paramsProblem(desktop.generation, call.method(), call.params())
                .or(() -> overLimit(call, "limit", "pageItems"))
                .or(() -> overLimit(call, "maxBytes", "contentBytes"));
        if (problem.isPresent()) {
            desktop.log.invalid(call.method(), problem.get());
            throw Refusal.rpc(-32602, "Invalid params");
        }
    }

    /** The schema has the usual limits; a test may have lowered them. */
    private Optional<String> overLimit(Call call, String param, String limit) {
        return call.params().path(param).asLong() > desktop.limits.get(limit)
                ? Optional.of(param + " is above " + limit)
                : Optional.empty();
    }

    ObjectNode invoke(Call call) {
        if (call.link().greeted == call.method().equals("connection.hello")) {
            throw ConnectionMethods.wrongState();
        }
        if (call.method().startsWith("agent.")) {
            call.link().grant("agent");
        }
        ObjectNode result = requireNonNull(handlers.get(call.method())).apply(call);
        Wire.resultProblem(desktop.generation, call.method(), result).ifPresent(problem -> {
            throw new IllegalStateException(
                    "The result of " + call.method() + " breaks its schema; check what was seeded: " + problem);
        });
        return result;
    }
}
