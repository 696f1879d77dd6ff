// A game for the terminal: watch a package's scene, and tell its agents what to do.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Beckon;

internal sealed class ConsoleGame : IDisposable
{
    private const string Help =
        "look                           the map, and what everyone is doing\n" +
        "wait MINUTES                   let time pass\n" +
        "things                         the objects that have names\n" +
        "menu AGENT OBJECT              what the agent could do with it\n" +
        "tell AGENT OBJECT INTERACTION  give an order\n" +
        "why AGENT                      what it would like to do\n" +
        "save FILE, load FILE, reload, help, quit";

    private readonly string[] packages;
    private readonly World world;

    // This game does the packages' actions itself: each ends at a time, and is told when it does.
    private readonly List<KeyValuePair<double, AgentTask>> actions = new List<KeyValuePair<double, AgentTask>>();

    private ConsoleGame(string[] packages)
    {
        this.packages = packages;
        using (Library library = Library.Open(packages))
            world = new World(library, new WorldOptions { Scene = "", HostTasks = TaskKind.Act });
    }

    public void Dispose() => world.Dispose();

    private static int Main(string[] arguments)
    {
        if (arguments.Length == 0)
        {
            Console.Error.WriteLine("Usage: mono ConsoleGame.exe PACKAGE...");
            return 2;
        }
        try
        {
            using (var game = new ConsoleGame(arguments))
                game.Play();
            return 0;
        }
        catch (BeckonException exception)
        {
            Console.Error.WriteLine(exception.Message);
            return 1;
        }
    }

    private void Play()
    {
        Console.WriteLine(Help);
        while (true)
        {
            Console.Write($"{Time()}> ");
            string[] words = Console.ReadLine()?.Split((char[])null, StringSplitOptions.RemoveEmptyEntries);
            if (words == null || words.FirstOrDefault() == "quit")
                return;
            try
            {
                if (words.Length > 0)
                    Obey(words);
            }
            catch (Exception e) when (e is BeckonException || e is IOException || e is UnauthorizedAccessException)
            {
                Console.WriteLine(e.Message);
            }
        }
    }

    private void Obey(string[] words)
    {
        ushort minutes;
        switch ($"{words[0]}/{words.Length - 1}")
        {
            case "look/0":
                DrawMap();
                ListAgents();
                break;
            case "wait/1":
                if (ushort.TryParse(words[1], out minutes))
                    Wait(minutes);
                else
                    Console.WriteLine("Give a whole number of minutes, such as 30.");
                break;
            case "things/0":
                var things = Infos().Where(info => !info.IsAgent && info.Name != null);
                Console.WriteLine(string.Join(" ", things.Select(info => info.Name)));
                break;
            case "menu/2":
                foreach (Option option in world.Menu(Named(words[1]), Named(words[2])))
                    Console.WriteLine(option.Why == null ? option.Interaction : $"{option.Interaction} ({option.Why})");
                break;
            case "tell/3":
                world.Order(Named(words[1]), new Request { Object = Named(words[2]), Interaction = words[3] });
                Console.WriteLine("Told.");
                break;
            case "why/1":
                ListWishes(Named(words[1]));
                break;
            case "save/1":
                File.WriteAllBytes(words[1], world.Save());
                Console.WriteLine("Saved.");
                break;
            case "load/1":
                world.Load(File.ReadAllBytes(words[1]));
                StartAfresh("Loaded.");
                break;
            case "reload/0":
                using (Library library = Library.Open(packages))
                    world.Reload(library);
                StartAfresh("Reloaded.");
                break;
            default:
                Console.WriteLine(Help);
                break;
        }
    }

    private void Wait(int minutes)
    {
        for (long ticks = (long)minutes * world.TicksPerMinute; ticks > 0; ticks--)
        {
            foreach (var due in actions.Where(action => action.Key <= world.Minutes).ToList())
            {
                actions.Remove(due);
                Console.WriteLine($"{Time()} {NameOf(due.Value.Agent)} does {due.Value.Name}");
                world.FinishTask(due.Value.Token);
            }
            world.Step();
            CatchUp();
        }
    }

    private void StartAfresh(string message)
    {
        actions.Clear();
        CatchUp();
        Console.WriteLine(message);
    }

    private void CatchUp()
    {
        WorldEvent e;
        while (world.NextEvent(out e))
        {
            if (e.Kind == EventKind.Finished || e.Kind == EventKind.Failed)
                Console.WriteLine($"{Time()} {NameOf(e.Agent)} {e.KindName} {e.Interaction} at {NameOf(e.Object)}");
            else if (e.Kind == EventKind.Said)
                Console.WriteLine($"{Time()} {NameOf(e.Agent)}: \"{e.Text}\"");
            else if (e.Kind == EventKind.Error || e.Kind == EventKind.Dropped)
                Console.WriteLine($"{Time()} {e.KindName}: {e.Text}");
        }
        AgentTask task;
        while (world.NextTask(out task))
        {
            if (task.Phase == Phase.Cancelled)
                actions.RemoveAll(action => action.Value.Token == task.Token);
            else
                actions.Add(new KeyValuePair<double, AgentTask>(world.Minutes + task.Minutes, task));
        }
    }

    // An agent is its initial as a capital; an object, in lower case.
    private void DrawMap()
    {
        Tile[,] map = world.Map();
        var rows = new char[map.GetLength(1)][];
        for (int y = 0; y < rows.Length; y++)
            rows[y] = Enumerable.Range(0, map.GetLength(0)).Select(x => ".#+"[(int)map[x, y]]).ToArray();
        foreach (ObjectInfo info in Infos().Where(info => info.IsPhysical).OrderBy(info => info.IsAgent))
        {
            int x = (int)Math.Floor(info.Position.X + 0.5), y = (int)Math.Floor(info.Position.Y + 0.5);
            if (y >= 0 && y < rows.Length && x >= 0 && x < rows[y].Length)
                rows[y][x] = info.IsAgent ? char.ToUpperInvariant((info.Name ?? "?")[0]) : info.Definition[0];
        }
        foreach (char[] row in rows)
            Console.WriteLine(row);
    }

    private void ListAgents()
    {
        foreach (ObjectId agent in world.Objects().Where(id => world.Info(id).IsAgent))
        {
            ObjectInfo info = world.Info(agent);
            string doing = info.Interaction == null ? "idle" : $"{info.Interaction} at {NameOf(info.EngagedWith)}";
            var needs = world.Properties(agent, PropertyKind.Need).Select(n => $"{n.Name} {n.Value.Number:0}");
            Console.WriteLine($"{NameOf(agent),-10} {doing,-28} {string.Join(", ", needs)}");
        }
    }

    private void ListWishes(ObjectId agent)
    {
        Option[] best = world.Explain(agent).Where(option => option.Why == null).Take(5).ToArray();
        foreach (Option option in best)
            Console.WriteLine($"{option.Score,6:0.0} {option.Interaction} at {NameOf(option.Object)}");
        if (best.Length == 0)
            Console.WriteLine("Nothing appeals.");
    }

    private IEnumerable<ObjectInfo> Infos() => world.Objects().Select(world.Info);

    private string Time() => $"{(long)world.Minutes / 60 % 24:00}:{(long)world.Minutes % 60:00}";

    private string NameOf(ObjectId id) =>
        world.Exists(id) ? world.Info(id).Name ?? world.Info(id).Definition : "(gone)";

    private ObjectId Named(string name)
    {
        ObjectId id = world.Find(name);
        if (id == ObjectId.None)
            throw new BeckonException(Result.Name, $"Nothing here is called {name}.");
        return id;
    }
}
