// The parts of a world's life, clock, tasks and saves that follow no pattern of the header's.
using System;

namespace Beckon;

/// <summary>Step it, then read its events and tasks. A call that fails throws BeckonException.</summary>
public sealed unsafe partial class World : IDisposable
{
    private readonly Distances distances;

    public World(Library library, WorldOptions options = default)
    {
        Texts.Room room;
        using var texts = new Texts(&room);
        BkWorldDef def;
        Native.bk_world_def_init(&def, (nuint)sizeof(BkWorldDef));
        def.scene = texts.Add(options.Scene);
        def.host_tasks = options.HostTasks;
        def.seed = options.Seed;
        def.ticks_per_minute = options.TicksPerMinute;
        def.decisions_per_tick = options.DecisionsPerTick;
        if (options.Distance != null || options.Distances != null)
            distances = new Distances(options, ref def);
        Result result = Native.bk_world_create(HandleOf(library), &def, out WorldHandle made);
        Handle = made;
        BeckonException.Check(result, options.Scene);
    }

    public ulong Tick => Info().Tick;

    /// <summary>Since midnight of day 0.</summary>
    public double Minutes => Info().Minutes;

    public int TicksPerMinute => Info().TicksPerMinute;

    private WorldHandle Handle { get; }

    public void Dispose() => Handle.Dispose();

    /// <summary>Advances the world. Events that the game has begun to read wait until it has read them.</summary>
    public void Step(uint ticks = 1)
    {
        if (ticks > 0)
            ServeEditor();
        Check(Native.bk_world_release_text(Handle)); // all that the game holds are copies
        Check(Native.bk_world_step(Handle, ticks));
    }

    /// <summary>Ends a task, any number of ticks after it began. Finishing a cancelled one does nothing.</summary>
    public void FinishTask(Token token, Outcome outcome = Outcome.Succeeded) =>
        Check(Native.bk_task_finish(Handle, token, (int)outcome, null));

    /// <summary>Ends an action with its result.</summary>
    public void FinishTask(Token token, Outcome outcome, Value result)
    {
        Texts.Room room;
        using var texts = new Texts(&room);
        BkValue raw = result.ToNative(texts);
        Check(Native.bk_task_finish(Handle, token, (int)outcome, &raw));
    }

    /// <summary>Adds or moves the rectangular area between two corners.</summary>
    public void SetArea(string area, Vector from, Vector to) => SetArea(area, &from, &to);

    public void RemoveArea(string area) => SetArea(area, null, null);

    /// <summary>Hashes the whole state: equal on every machine for equal packages, seed and inputs.</summary>
    public ulong Hash()
    {
        FinishTick();
        ulong hash;
        CheckRead(Native.bk_world_hash(Handle, &hash), null);
        return hash;
    }

    /// <summary>Saves the world, at any moment.</summary>
    public byte[] Save()
    {
        FinishTick();
        nuint size;
        CheckRead(Native.bk_world_save(Handle, null, 0, &size), null);
        var bytes = new byte[size];
        fixed (byte* first = bytes)
            CheckRead(Native.bk_world_save(Handle, first, size, &size), null);
        return bytes;
    }

    /// <summary>Afterwards forget your tasks and list the objects: open tasks come again, as resumed.</summary>
    public void Load(byte[] save)
    {
        fixed (byte* first = save)
            Check(Native.bk_world_load(Handle, first, (nuint)(save?.Length ?? 0)));
    }

    /// <summary>Moves the world to another linked library, by the rules of Load.</summary>
    public void Reload(Library library) => Check(Native.bk_world_reload(Handle, HandleOf(library)));

    /// <summary>The packages that the world runs on now, which an attached editor may have changed. Dispose of it.</summary>
    public Library OpenLibrary()
    {
        CheckRead(Native.bk_world_open_library(Handle, out LibraryHandle library), null);
        return new Library(library);
    }

    private static LibraryHandle HandleOf(Library library) =>
        library?.Handle ?? throw new ArgumentNullException(nameof(library));

    private void SetArea(string area, Vector* from, Vector* to)
    {
        Texts.Room room;
        using var texts = new Texts(&room);
        Check(Native.bk_world_set_area(Handle, texts.Add(area), from, to));
    }

    // The collector must not free the world while its text is being copied.
    private T Keep<T>(T copy)
    {
        GC.KeepAlive(this);
        return copy;
    }

    // Only a call that changes the world leaves a message of its own.
    private void Check(Result result)
    {
        distances?.ThrowWhatItCaught();
        if (result != Result.Ok)
            throw new BeckonException(result, Keep(Texts.Read(Native.bk_world_error(Handle))));
    }

    private void CheckRead(Result result, string name)
    {
        distances?.ThrowWhatItCaught();
        BeckonException.Check(result, name);
    }
}
