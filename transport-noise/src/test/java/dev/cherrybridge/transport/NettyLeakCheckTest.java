package dev.cherrybridge.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cherrybridge.transport.testing.NettyLeakCheck;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(NettyLeakCheck.class)
class NettyLeakCheckTest {
    @Test
    void catchesAPlantedLeakOnce() {
        plantLeak();
        assertThatThrownBy(NettyLeakCheck::assertNoLeaks)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("plantLeak");
        NettyLeakCheck.assertNoLeaks();
    }

    @Test
    void aBufferStillInUseIsNoLeak() {
        ByteBuf held = ByteBufAllocator.DEFAULT.directBuffer(16);
        NettyLeakCheck.assertNoLeaks();
        assertThat(held.release()).isTrue();
    }

    private static void plantLeak() {
        ByteBufAllocator.DEFAULT.directBuffer(16).writeByte(1);
    }
}
