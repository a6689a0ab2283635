package dev.cherrybridge.suite.tools;

import dev.cherrybridge.suite.tools.CommandMachine.Mishap;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

class CommandMachineTest {
    private interface Move {
        void on(CommandMachine machine) throws InterruptedException;
    }

    record Step(String name, Move move) {
        @Override
        public String toString() {
            return name;
        }
    }

    @Property(tries = 25, seed = "20260101")
    void oneRunForEachCommandIdAndNoEventMissedOrRepeated(@ForAll("steps") List<Step> steps)
            throws InterruptedException {
        CommandMachine machine = new CommandMachine();
        try {
            machine.open();
            for (Step step : steps) {
                step.move().on(machine);
                machine.assertOneRunForEachIdAndItIsTheOneToldOf();
            }
            machine.catchUp();
        } finally {
            machine.closeAll();
        }
        NettyLeakCheck.assertNoLeaks();
    }

    @Provide
    Arbitrary<List<Step>> steps() {
        Arbitrary<Mishap> mishaps = Arbitraries.of(Mishap.class);
        Arbitrary<Step> sends = mishaps.map(mishap -> new Step("send " + mishap, machine -> machine.sendNew(mishap)));
        Arbitrary<Step> retries = Combinators.combine(Arbitraries.of(0, 0, 1, 2), mishaps)
                .as((back, mishap) -> new Step("retry " + back + " " + mishap, machine -> machine.retry(back, mishap)));
        Arbitrary<Step> progress = Arbitraries.of(
                new Step("say", CommandMachine::say),
                new Step("finish", CommandMachine::finish),
                new Step("move the revision", CommandMachine::moveRevision),
                new Step("catch up", CommandMachine::catchUp));
        Arbitrary<Step> faults = Arbitraries.of(
                new Step("drop the link", CommandMachine::dropLink),
                new Step("reset the subscription", CommandMachine::resetSubscription),
                new Step("reset the epoch", CommandMachine::resetEpoch),
                new Step("restart the desktop", CommandMachine::restartDesktop),
                new Step("restart the bridge", CommandMachine::restartBridge));
        return Arbitraries.frequencyOf(
                        Tuple.of(2, sends), Tuple.of(2, retries), Tuple.of(4, progress), Tuple.of(2, faults))
                .withoutEdgeCases()
                .list()
                .ofMaxSize(40)
                .withSizeDistribution(RandomDistribution.uniform());
    }
}
