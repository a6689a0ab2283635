package com.example.spring;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.http.BridgeApi;
import dev.cherrybridge.http.HandlerServlet;
import dev.cherrybridge.scope.ScopePolicy;
import dev.cherrybridge.scope.Workspace;
import dev.cherrybridge.tools.ApprovalPolicy;
import dev.cherrybridge.tools.cherry.SubagentTarget;
import java.nio.file.Path;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextClosedEvent;

/** One bridge for the application, with its settings page at {@code /cherry-remote/}. Spring closes both. */
@SpringBootApplication
public class Application {
    public static void main(String[] args) {
        SpringApplication.run(Application.class, args);
    }

    @Bean
    CherryBridge bridge(@Value("${cherry.data-dir}") String dataDir, @Value("${cherry.agent-id}") String agentId) {
        return CherryBridge.builder()
                .dataDir(Path.of(dataDir))
                .scope(ScopePolicy.only(
                        new Workspace("shop", "Shop", Path.of("shop").toAbsolutePath())))
                .approvals(ApprovalPolicy.deny())
                .extraTools("cherry_subagent")
                .subagent(new SubagentTarget(null, agentId, null))
                .build();
    }

    @Bean
    BridgeApi bridgeApi(CherryBridge bridge) {
        return bridge.http().build();
    }

    @Bean
    ServletRegistrationBean<HandlerServlet> bridgeServlet(BridgeApi api) {
        return new ServletRegistrationBean<>(new HandlerServlet(api), BridgeApi.ROOT + "/*");
    }

    /** A graceful shutdown would otherwise wait for the page's event stream. */
    @Bean
    ApplicationListener<ContextClosedEvent> endEventStreams(BridgeApi api) {
        return closing -> api.close();
    }
}
