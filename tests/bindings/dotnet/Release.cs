// Uses every part of the binding that release 1.0.0 had, as a game of that time would. It must compile as it is.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Beckon;
using static Program;

internal static class Release
{
    private static Library library;
    private static World world;
    private static ObjectId ann, bob, bell, hammock;

    public static void Run(string yard)
    {
        Action[] tests =
        {
            LibraryIsListed, ValuesComeBack, ObjectsAreEdited, MistakesThrowAndChangeNothing, TasksAreFinished,
            OrdersAreCancelled, OwnAiFindsAndClaims, DistancesAreTheGames, SavesAndReloadsGoOn, DisposedWorldThrows,
        };
        using (library = Library.Open(yard))
        {
            foreach (Action test in tests)
            {
                Start(new WorldOptions());
                test();
                world.Dispose();
            }
        }
    }

    private static void Start(WorldOptions options)
    {
        options.Scene = "";
        world = new World(library, options);
        ann = world.Find("ann");
        bob = world.Find("bob");
        bell = world.Find("bell");
        hammock = world.Find("hammock");
    }

    private static List<WorldEvent> Play(uint minutes)
    {
        var events = new List<WorldEvent>();
        world.Step(minutes * (uint)world.TicksPerMinute);
        for (WorldEvent next; world.NextEvent(out next);)
            events.Add(next);
        return events;
    }

    private static void LibraryIsListed()
    {
        Equal(Library.Version.Split('.').Length, 3);
        Equal(string.Join(" ", library.Definitions("object").Select(each => each.Name)), "Bell Hammock");
        Equal(library.Name("need", "energy"), "Energy");
        Equal(library.Text("bell", "name", "de-AT"), "Glöckchen");
        Equal(library.Text("bell", "nothing"), null);
        Equal(Encoding.UTF8.GetString(library.Asset("bell", "icon").Bytes).StartsWith("<svg"), true);
        Equal(world.Map()[3, 1], Tile.Wall);
        Equal(world.Map()[5, 3], Tile.Solid);
        Equal(world.Minutes, 720.0);
        using (var broken = new Library())
        {
            var error = Thrown<BeckonException>(() => broken.AddBytes("junk.beckon", new byte[600]));
            Equal(error.Message.Contains("junk.beckon"), true);
        }
    }

    private static void ValuesComeBack()
    {
        world.Set(ann, "energy", 12.5);
        world.Set(ann, "motto", "Früh ins Bett 🛏");
        world.Set("raining", true);
        Equal(world.Get(ann, "energy").Number, 12.5);
        Equal(world.Get(ann, "motto").Text, "Früh ins Bett 🛏");
        Equal(world.Get("raining").Flag, true);
        Equal(world.Properties(ann, PropertyKind.Need).Single().Max, 100.0);
    }

    private static void ObjectsAreEdited()
    {
        ObjectId second = world.Create("hammock", new Vector(7, 4), new Vector(1, 0), "second", userKey: 1UL << 40);
        world.Move(new[] { new Move { Object = second, Position = new Vector(7, 5) }, new Move() }, 1);
        world.SetOwner(second, bob);
        world.SetEnabled(second, false);
        ObjectInfo info = world.Info(second);
        Equal($"{info.Name} {info.Position.Y} {info.Facing.X} {info.IsEnabled} {info.IsSolid}", "second 5 1 False True");
        Equal(info.UserKey, 1UL << 40);
        Equal(info.Owner, bob);

        world.SetTag(ann, "tired", true);
        world.SetStock(ann, "apple", 2);
        world.SetArea("shed", new Vector(1, 1), new Vector(2, 4));
        world.RemoveArea("lawn");
        world.SetResponsible(ann, "shed", true);
        Equal(world.Properties(ann, PropertyKind.Tag).Single().Name, "tired");
        Equal(world.Properties(ann, PropertyKind.Stock).Single().Value.Number, 2.0);
        Equal(world.Properties(ann, PropertyKind.Area).Single().Name, "shed");
        Equal(world.Areas().Single().To.Y, 4.0);

        world.Destroy(second);
        Equal(world.Exists(second), false);
        Equal(world.Objects().Length, 4);
    }

    private static void MistakesThrowAndChangeNothing()
    {
        ulong hash = world.Hash();
        Equal(Thrown<BeckonException>(() => world.Set(ann, "energy", "high")).Result, Result.Type);
        Equal(Thrown<BeckonException>(() => world.Get(ann, "luck")).Result, Result.Name);
        Equal(Thrown<BeckonException>(() => world.Create("piano", new Vector())).Message.Contains("piano"), true);
        Equal(Thrown<BeckonException>(() => world.Load(new byte[64])).Result, Result.Save);
        Equal(Thrown<BeckonException>(() => world.Set(ann, null, 1)).Result, Result.Argument);
        Equal(world.Find("nobody"), ObjectId.None);
        Equal(world.Hash(), hash);
    }

    private static void TasksAreFinished()
    {
        Start(new WorldOptions { HostTasks = TaskKind.Act });
        world.SetUserKey(ann, 7);
        world.Order(ann, new Request { Object = bell, Interaction = "ring" });
        Play(5);
        AgentTask task;
        Equal(world.NextTask(out task), true);
        Equal($"{task.Kind} {task.Phase} {task.Name} {task.AgentKey} {task.Minutes}", "Act Begun chime 7 " + 0.5);
        Equal(world.TaskParameter(task.Token, "times").Number, 3.0);
        world.FinishTask(task.Token, Outcome.Succeeded, 42);
        Equal(Thrown<BeckonException>(() => world.FinishTask(task.Token)).Result, Result.Stale);
        Equal(Play(1).Single(each => each.Kind == EventKind.Finished).Interaction, "ring");
        Equal(world.Get(bell, "echoes").Number, 42.0);
    }

    private static void OrdersAreCancelled()
    {
        world.Order(ann, new Request { Reason = "rest", Category = "chores", Urgency = 70 });
        Equal(world.Properties(ann, PropertyKind.Queued).Single().Value.Number, 70.0);
        world.Cancel(ann, "chores");
        Equal(world.Info(ann).Queued, 0);
        world.Order(ann, new Request { Reason = "rest" });
        world.Step();
        Equal(world.Info(hammock).Claims, 1);
        world.Abort(ann);
        Equal(world.Info(hammock).Claims, 0);
        world.Prefer(ann, "rest", 0, "hammock");
        Equal(world.Explain(ann, new Request { Reason = "rest" }).Single().Why, "refused");
    }

    private static void OwnAiFindsAndClaims()
    {
        var rest = new Request { Reason = "rest" };
        world.SetAutonomous(ann, false);
        Equal(world.FindBest(ann, rest)?.Object, hammock);
        Equal(world.Claim(ann, hammock, "nap"), true);
        Equal(world.Claim(bob, hammock, "nap"), false);
        Equal(world.FindBest(bob, rest).HasValue, false);
        Equal(world.Menu(bob, hammock).Single().Holder, ann);
        world.Release(ann, hammock);
        Equal(world.Menu(bob, hammock).Single().Why, null);
    }

    private static void DistancesAreTheGames()
    {
        Start(new WorldOptions { Distance = (agent, from, to, cutoff) => agent == ann ? 20 + from.X + to.X : -1 });
        GC.Collect();
        Equal(world.Menu(ann, hammock).Single().Distance, 29.0);
        Equal(world.Menu(bob, hammock).Single().Why, "unreachable");

        Start(new WorldOptions { Distance = (agent, from, to, cutoff) => int.Parse("far") });
        Thrown<FormatException>(() => world.Menu(ann, hammock));
        Equal(world.Info(ann).Name, "ann");
    }

    private static void SavesAndReloadsGoOn()
    {
        world.Set(ann, "energy", 10);
        Play(1);
        byte[] save = world.Save();
        Equal(Play(10).Count(each => each.Kind == EventKind.Finished), 1);
        ulong hash = world.Hash();
        world.Load(save);
        world.Reload(library);
        Equal(Play(10).Single(each => each.KindName == "finished").Interaction, "nap");
        Equal(world.Hash(), hash);
    }

    private static void DisposedWorldThrows()
    {
        world.Dispose();
        Thrown<ObjectDisposedException>(() => world.Step());
    }
}
