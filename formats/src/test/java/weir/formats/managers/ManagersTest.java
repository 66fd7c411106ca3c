package weir.formats.managers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.counters.Readings;
import weir.fabric.management.Management;
import weir.fabric.management.Management.Mastery;
import weir.fabric.management.RoutingEngine;
import weir.fabric.management.SubnetManager;
import weir.fabric.management.SubnetManager.Role;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.formats.envelope.EnvelopeException;
import weir.formats.envelope.Envelopes;
import weir.formats.envelope.SweepAssembler;
import weir.formats.envelope.SweepEncoder;

class ManagersTest {
    private static final SubnetManager MASTER =
            new SubnetManager(new Guid(0x11), new Lid(1), Role.MASTER, 9, 4_000_000_000L);
    private static final SubnetManager STANDBY = new SubnetManager(new Guid(0x13), new Lid(26), Role.STANDBY, 1, 36L);

    private static final String MASTERS_LINE =
            "sminfo: sm lid 1 sm guid 0x11, activity count 4000000000 priority 9 state 3 SMINFO_MASTER\n";
    private static final String STANDBYS_LINE =
            "sminfo: sm lid 26 sm guid 0x13, activity count 36 priority 1 state 2 SMINFO_STANDBY\n";

    private static Management read(String text) {
        Contents contents = Dumps.readText("managers.txt", text);
        assertThat(contents.warnings()).isEmpty();
        return contents.management();
    }

    @Test
    void sminfoTellsOfOneManagerAndNothingOfTheOthers() {
        assertThat(read("$ sminfo\n" + MASTERS_LINE + "$ sminfo 26\n" + STANDBYS_LINE))
                .isEqualTo(Management.of(List.of(MASTER, STANDBY), false));
        assertThat(read(STANDBYS_LINE).mastery()).isEqualTo(Mastery.UNKNOWN);
    }

    @Test
    void aLaterMasterIsAFailoverAndNoSecondMaster() {
        Management known = read(MASTERS_LINE + STANDBYS_LINE.replace("state 2", "state 3"));

        assertThat(known.masters()).extracting(SubnetManager::portGuid).containsExactly(STANDBY.portGuid());
    }

    @Test
    void saqueryListsAll() {
        assertThat(read("""
                SMInfoRecord dump:
                        RID
                        LID...................1
                        SMInfo dump:
                        GUID..................0x0000000000000011
                        SM_Key................0x0000000000000000
                        ActCount..............4000000000
                        Priority..............9
                        SMState...............3
                SMInfoRecord dump:
                        RID
                        LID...................26
                        SMInfo dump:
                        GUID..................0x0000000000000013
                        SM_Key................0x0000000000000000
                        ActCount..............36
                        Priority..............1
                        SMState...............2
                """)).isEqualTo(Management.of(List.of(MASTER, STANDBY), true));
    }

    @Test
    void ibdiagnetsReportListsAll() {
        assertThat(read("""
                ibdiagnet fabric SM report

                  SM - master
                    Port=0 lid=0x0001 guid=0x0000000000000011 dev=54000 priority:9

                  SM - standby
                    The Local Device : Port=1 lid=0x001a guid=0x0000000000000013 dev=4123 priority:1
                """))
                .isEqualTo(Management.of(List.of(MASTER, STANDBY), true).uncounted());
    }

    @Test
    void ibdiagnetsDatabaseCanShowThatThereIsNoMaster() {
        Management known = read("""
                START_RUN_INFO
                END_RUN_INFO
                START_SM_INFO
                NodeGUID,PortGUID,PortNumber,GUID,Sm_Key,ActCount,SmState,Priority
                0x12,0x13,1,0x13,0x0000000000000001,36,2,1
                END_SM_INFO
                """);

        assertThat(known.managers()).containsExactly(new SubnetManager(new Guid(0x13), null, Role.STANDBY, 1, 36L));
        assertThat(known.mastery()).isEqualTo(Mastery.NO_MASTER);
    }

    @Test
    void aStateThatCannotBeIsAWarning() {
        Contents contents = Dumps.readText("sminfo.txt", MASTERS_LINE + STANDBYS_LINE.replace("state 2", "state 7"));

        assertThat(contents.management().managers()).containsExactly(MASTER);
        assertThat(contents.warnings()).singleElement().asString().contains("0 to 3, not 7");
    }

    @Test
    void aSweepThatFailedBringsNewsOfTheManagersAndLeavesTheCables() throws EnvelopeException {
        Topology tree = TestFabric.tree(1, 1, 1).topology();
        Management alive = new Management(
                List.of(MASTER, STANDBY),
                true,
                new RoutingEngine(List.of("ftree"), List.of("ftree"), "minhop"),
                null,
                7);
        List<Management> told =
                List.of(alive, Management.of(List.of(MASTER.silent()), true), Management.unknownBecause("Down."));
        SweepEncoder encoder = new SweepEncoder(
                new FabricId("hall"), new Origin("mad", "mad", Provenance.MEASURED), RoutingMode.UNKNOWN);
        List<FabricState> states = new ArrayList<>();
        SweepAssembler assembler = new SweepAssembler(
                version -> Optional.empty(),
                assembled -> states.add(assembled.sweep().state()));

        for (int i = 0; i < told.size(); i++) {
            FabricState state = FabricState.of(i == 0 ? tree : Topology.EMPTY).with(told.get(i));
            for (Message message : encoder.encode(new Sweep(new Slot(i, 1), state, Readings.EMPTY, List.of()))) {
                assembler.accept(Envelopes.decode(Envelopes.encode(message)), 0);
            }
        }

        assertThat(states).extracting(FabricState::management).isEqualTo(told);
        assertThat(states).extracting(FabricState::topology).containsOnly(tree);
    }

    @Test
    void ofSeveralCollectorsOneThatAskedOutranksAnyThatRepeatTheirPorts() {
        Management named = Management.of(List.of(SubnetManager.namedAt(new Lid(1))), false);
        Management stray = Management.of(List.of(SubnetManager.namedAt(new Lid(2))), false);
        Management none = Management.of(List.of(), true);
        Management one = Management.of(List.of(MASTER), true);

        assertThat(Management.best(Stream.of(stray, named, named))).isEqualTo(named);
        assertThat(Management.best(Stream.of(named, named, none))).isEqualTo(none);
        assertThat(Management.best(Stream.of(none, none, one))).isEqualTo(one);
    }
}
