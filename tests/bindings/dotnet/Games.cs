// What a real game needs of the binding: the same world as C's, no garbage, and exceptions for its mistakes.
using System;
using System.IO;
using System.Linq;
using Beckon;
using static Program;

internal static class Games
{
    public static void Run()
    {
        RunsAsTheCommandLineDoes();
        SteadyFramesMakeNoGarbage();
        ALongTickSpansFrames();
        DefinitionsAreListed();
        OrdersAreFollowed();
        EverySystemIsReached();
        DistancesComeInBatches();
        MistakesThrow();
        TextOfAnyLengthComesBack();
    }

    private static World Open(string package, WorldOptions options)
    {
        using var library = new Library();
        library.AddBytes(package, File.ReadAllBytes(PathOf(package)));
        library.Link();
        return new World(library, options);
    }

    private static World Yard() => Open("yard.beckon", new WorldOptions { Scene = "" });

    private static void RunsAsTheCommandLineDoes()
    {
        string[] hashes = File.ReadAllLines(PathOf("colony.hashes"));
        using World fresh = Open("colony.beckon", new WorldOptions { Scene = "" }), loaded = Open("colony.beckon", default);
        uint halfADay = 720 * (uint)fresh.TicksPerMinute;
        fresh.Step(halfADay);
        Equal($"{fresh.Hash():x16}", hashes[0]);
        byte[] save = File.ReadAllBytes(PathOf("colony.save"));
        Equal(fresh.Save().SequenceEqual(save), true);
        loaded.Load(save);
        loaded.Step(halfADay);
        Equal($"{loaded.Hash():x16}", hashes[1]);
    }

    private static void ALongTickSpansFrames()
    {
        using World framed = Yard(), whole = Yard();
        foreach (World each in new[] { framed, whole })
            for (int i = 0; i < 4000; i++)
                each.Create("person", new Vector(1, 1));
        framed.MillisecondsPerFrame = 1e-9;
        framed.Pass(1.5 / framed.TicksPerMinute);
        Equal((framed.NextTick(), framed.IsMidTick), (false, true));
        whole.Step();
        Equal(framed.Hash(), whole.Hash());
        framed.MillisecondsPerFrame = 0;
        framed.Pass(2.0 / framed.TicksPerMinute);
        int ticks = 0;
        while (framed.NextTick())
            ticks++;
        whole.Step(2);
        Equal((ticks, Math.Round(framed.Fraction, 6), framed.Hash()), (3, 0.5, whole.Hash()));
    }

    private static void SteadyFramesMakeNoGarbage()
    {
        using World world = Open("crowd.beckon", new WorldOptions { HostTasks = TaskKind.Walk });
        var agents = new ObjectId[2000];
        for (int i = 0; i < agents.Length; i++)
        {
            world.Create($"type{i % 8}", new Vector(i % 50 * 4, i / 50 * 4));
            agents[i] = world.Create("person", new Vector(i % 50 * 4 + 2, i / 50 * 4), name: $"person {i}");
            world.Set(agents[i], $"need{i % 4}", i % 50);
        }
        world.MillisecondsPerFrame = 0;
        NameId need = world.Resolve("need0");
        var positions = new Vector[agents.Length];
        var needs = new double[agents.Length];
        int events = 0;
        void Frame(int number)
        {
            world.Pass(30.0 / world.TicksPerMinute);
            while (world.NextTick())
                continue;
            while (world.NextEvent(out WorldEvent next))
                events += next.Interaction == "use" ? 1 : 0;
            while (world.NextTask(out AgentTask task))
                world.FinishTask(task.Token);
            world.Positions(agents, positions);
            world.Get(agents, need, needs);
            foreach (ObjectId agent in agents)
            {
                world.Set(agent, "need1", world.Get(agent, "need1").Number - number % 2);
                _ = world.Info(agent).Name;
                _ = world.Progress(agent).Node;
            }
        }

        for (int i = 0; i < 30; i++)
            Frame(i);
        events = 0;
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 30; i++)
            Frame(i);
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
        Equal(events > 1000, true);
        Equal(needs[7], world.Get(agents[7], "need0").Number);
        Equal(positions[7].X, world.Info(agents[7]).Position.X);
    }

    private static void DefinitionsAreListed()
    {
        using Library library = Library.Open(PathOf("yard.beckon"));
        Equal(library.Parts("bell", PartKind.Interaction)[0].Name, "Ring the bell");
        Equal(library.Parts("hammock", PartKind.Access).Single().Point.ToString(), "(-1, 0, 0)");
        Equal(library.Parts("chime", PartKind.Parameter).Single().Value.Number, 1.0);
        Equal(library.Definitions("agent").Single().Speed, 10.0);
    }

    private static void OrdersAreFollowed()
    {
        using World world = Yard();
        ObjectId bob = world.Find("bob"), hammock = world.Find("hammock");
        world.WantEvents(EventKind.Created, false);
        OrderId order = world.Order(bob, new Request { Reason = "rest" });
        world.Step(45);
        Equal(world.Claimants(hammock).Single().State, ClaimState.Using);
        Equal(world.Progress(bob).Activity, Activity.Acting);
        Equal(world.NextEvent(out WorldEvent claimed), true);
        Equal(claimed.Order, order);
        world.CancelOrder(bob, order);
        world.Step(2);
        string why = null;
        while (world.NextEvent(out WorldEvent next))
            why ??= next.Why;
        Equal(why, "cancelled");
        Equal(Thrown<BeckonException>(() => world.CancelOrder(bob, order)).Result, Result.Stale);
    }

    private static void EverySystemIsReached()
    {
        using World world = Open("mill.beckon", default);
        world.SetFloor(0, 3, 5);
        world.SetTiles(0, 0, 2, 3, 1, new[] { Tile.Wall, Tile.Floor, Tile.Wall });
        ObjectId miller = world.Create("miller", new Vector(0, 0)), door = world.Create("door", new Vector(1, 2));
        ObjectId stone = world.Create("stone", new Vector(1, 4));
        Equal($"{world.Floors().Single().Height} {world.Map()[0, 2]} {world.Map(1).Length}", "5 Wall 0");
        Equal(world.Passages(door, miller).Single().To.Y, 3.0);
        world.Apply(miller, "dusty");
        Equal(world.Info(miller).Speed, 5.0);
        world.Lift(miller, "dusty");
        world.Send(new Sending { Signal = "whistle" });
        world.SetWorks(miller, "grind", 5);
        JobId job = world.PostJob(new Posting { Reason = "grind" });
        world.Step(3);
        Equal(world.Info(job).Worker, miller);
        world.Step(100);
        Equal(world.Jobs().Length, 0);
        Equal(world.Get(miller, "whistles").Number, 1.0);
        world.PickUp(miller, stone);
        Equal(world.Info(stone).Holder, miller);
        world.SetDown(miller);
        Equal(Thrown<BeckonException>(() => world.WithdrawJob(job)).Result, Result.Stale);
    }

    private static void DistancesComeInBatches()
    {
        World world = null;
        Action during = () => { };
        world = Open("yard.beckon", new WorldOptions
        {
            Scene = "",
            Distances = (agent, from, points, cutoff, distances) =>
            {
                during();
                distances.Fill(25);
            },
        });
        ObjectId ann = world.Find("ann"), hammock = world.Find("hammock");
        Equal(world.Menu(ann, hammock).Single().Distance, 25.0);
        during = () => world.Destroy(hammock);
        world.Order(ann, new Request { Reason = "rest" });
        Equal(Thrown<BeckonException>(() => world.Step()).Result, Result.State);
        during = world.Dispose;
        world.Menu(ann, hammock);
        Thrown<ObjectDisposedException>(() => world.Step());
    }

    private static void MistakesThrow()
    {
        using World world = Yard();
        ObjectId[] ids = { world.Find("ann"), world.Find("bob") };
        var positions = new Vector[2];
        world.Destroy(ids[0]);
        Equal(Thrown<BeckonException>(() => world.Info(ids[0])).Result, Result.Stale);
        Equal(Thrown<BeckonException>(() => world.Positions(ids, positions)).Result, Result.Stale);
        Equal($"{positions[0]} {positions[1]}", "(NaN, NaN, NaN) (9, 5, 0)");
        Thrown<ArgumentException>(() => world.Positions(ids, new Vector[1]));
        Thrown<ArgumentException>(() => world.Positions(ids, positions, new Vector[1]));
        Thrown<ArgumentException>(() => world.Get(ids, world.Resolve("energy"), new double[1]));
        Thrown<ArgumentOutOfRangeException>(() => world.Move(new Move[1], 2));
        Thrown<ArgumentNullException>(() => world.Reload(null));
        Equal(Thrown<BeckonException>(() => world.Get(ids[1], "luck")).Message, "Nothing has that name: luck");
        Equal(Thrown<BeckonException>(() => world.SetTag(ids[1], "a\0b", true)).Result, Result.Argument);
        Equal(Thrown<BeckonException>(() => world.Load(null)).Result, Result.Argument);

        byte[] package = File.ReadAllBytes(PathOf("yard.beckon"));
        using var library = new Library();
        Equal(Thrown<BeckonException>(() => library.AddBytes("cut", package.Take(package.Length / 2).ToArray())).Result, Result.Content);
        Equal(Thrown<BeckonException>(() => new World(library).Dispose()).Result, Result.State);
    }

    // Freed text's address is used again, which must not bring the old text back.
    private static void TextOfAnyLengthComesBack()
    {
        using World world = Yard();
        ObjectId ann = world.Find("ann");
        int wrong = 0;
        for (int i = 0; i < 5000; i++)
        {
            string motto = new string('ü', i % 150) + i;
            world.Set(ann, "motto", motto);
            wrong += world.Get(ann, "motto").Text == motto ? 0 : 1;
            world.Step(0);
        }
        Equal(wrong, 0);
    }
}
