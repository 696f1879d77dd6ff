// The recorder and the link. tests/bindings/editor.c attaches from outside, and CI replays the recordings.
#define DEBUG
using System;
using System.IO;
using System.Threading;
using Beckon;
using static Program;

internal static class Debugging
{
    public static void Run()
    {
        AReleaseBuildHasNeither();
        AnEditorPausesAndChangesTheGame();
        ATakenPortThrows();
        AStreamIsARecording();
    }

    private static World Yard()
    {
        using Library library = Library.Open(PathOf("yard.beckon"));
        return new World(library, new WorldOptions { Scene = "", Distance = (_, from, to, _) => Math.Abs(from.X - to.X) });
    }

    private static void Play(World world, int frames)
    {
        for (int i = 0; i < frames; i++)
            for (world.Pass(0.1); world.NextTick();)
                continue;
    }

    private static void AReleaseBuildHasNeither()
    {
        using World world = Yard();
        ReleaseBuild.StartDebugging(world);
        Equal(world.Listener, null);
        Equal(Thrown<BeckonException>(() => world.SaveRecording()).Result, Result.State);
    }

    private static void AnEditorPausesAndChangesTheGame()
    {
        using World world = Yard();
        bool hasReloaded = false;
        world.ReloadedByEditor += () => hasReloaded = true;
        world.StartDebugging("dotnet");
        world.Order(world.Find("ann"), new Request { Object = world.Find("bell"), Interaction = "ring" });
        for (; !hasReloaded; Thread.Sleep(10))
            Play(world, 1);
        using Library library = world.OpenLibrary();
        Equal(library.Name("object", "bell"), "Gong");
        ulong tick = world.Tick;
        Play(world, 100);
        Equal((world.IsPaused, world.Listener.Value.IsAttached, world.Tick), (true, true, tick));
        world.StopListening();
        Play(world, 1);
        Equal(world.Tick > tick && world.Tick <= tick + 2 + (ulong)world.TicksPerMinute / 10, true); // with no rush
        Play(world, 100);
        File.WriteAllBytes(PathOf("flight.beckon-run"), world.SaveRecording());
    }

    private static void ATakenPortThrows()
    {
        using World first = Yard(), second = Yard();
        first.Listen();
        var same = new ListenerOptions { Port = (uint)first.Listener.Value.Port };
        Equal(Thrown<BeckonException>(() => second.Listen(same)).Result, Result.Refused);
        first.Dispose();
        second.Listen(same);
        Thrown<ObjectDisposedException>(() => first.Listen());
    }

    private static void AStreamIsARecording()
    {
        using World world = Yard();
        using var file = File.Create(PathOf("stream.beckon-run"));
        world.StartStream(new RecorderOptions { TakesCommands = true });
        world.Step(200);
        var bytes = new byte[1000];
        for (int size; (size = world.ReadStream(bytes)) > 0;)
            file.Write(bytes, 0, size);
        Array.Fill(bytes, (byte)255);
        Equal(Thrown<BeckonException>(() => world.Obey(bytes)).Result, Result.Argument);
    }
}
