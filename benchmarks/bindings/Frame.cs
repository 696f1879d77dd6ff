// The frame of frame.c, through the .NET binding. Takes the package and the save; prints microseconds a frame.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using Beckon;

internal static class Frame
{
    private const int Rounds = 150, Frames = 50;

    private static void Main(string[] arguments)
    {
        using Library library = Library.Open(arguments[0]);
        using var world = new World(library);
        world.Load(File.ReadAllBytes(arguments[1]));
        ObjectId[] agents = world.Objects().Where(id => world.Info(id).IsAgent).ToArray();
        var positions = new Vector[agents.Length];
        double best = Enumerable.Range(0, Rounds).Min(_ => TimeFrames(world, agents, positions));
        Console.WriteLine(best.ToString("0.0", CultureInfo.InvariantCulture));
    }

    private static double TimeFrames(World world, ObjectId[] agents, Vector[] positions)
    {
        var watch = Stopwatch.StartNew();
        for (int frame = 0; frame < Frames; frame++)
        {
            world.Step();
            while (world.NextEvent(out _))
                continue;
            world.Positions(agents, positions);
        }
        return watch.Elapsed.TotalMilliseconds * 1000 / Frames;
    }
}
