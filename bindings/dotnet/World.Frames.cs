// A game's frames: the ticks that are due, and the time that a frame has for them.
using System;
using System.Diagnostics;

namespace Beckon;

public sealed unsafe partial class World
{
    private const int MostFramesBehind = 8;

    private double owedTicks;
    private long frameBegan;
    private bool hasWorked;

    /// <summary>About how long NextTick may work after each Pass. 0 is no limit.</summary>
    public double MillisecondsPerFrame { get; set; } = 5;

    /// <summary>How far game time has passed toward the next tick, from 0 to 1, for Positions.</summary>
    public double Fraction => Math.Min(owedTicks, 1);

    /// <summary>A tick is unfinished. A call that changes or saves the world finishes it first, whatever that costs.</summary>
    public bool IsMidTick => Info().IsMidTick;

    /// <summary>Begins a frame, in which so much game time passes. A world that cannot keep up runs slower.</summary>
    public void Pass(double minutes)
    {
        if (!(minutes >= 0 && double.IsFinite(minutes)))
            throw new ArgumentOutOfRangeException(nameof(minutes));
        ServeEditor();
        double ticks = minutes * TicksPerMinute;
        if (!IsPaused)
            owedTicks = Math.Min(owedTicks + ticks, 1 + MostFramesBehind * ticks);
        frameBegan = Stopwatch.GetTimestamp();
        hasWorked = false;
    }

    /// <summary>Works on a tick that is due. True once it is whole: read its events and tasks, give input, and call this
    /// again. False when none is due or the frame's time is spent; the next frame goes on from there.</summary>
    public bool NextTick()
    {
        while (owedTicks >= 1 && !IsPaused && (!hasWorked || HasTimeLeft()))
        {
            hasWorked = true;
            if (!StepPart())
                continue;
            owedTicks--;
            return true;
        }
        return false;
    }

    /// <summary>Works on one tick for about <c>budget</c> microseconds, and says whether it is whole.</summary>
    public bool StepPart(uint budget = 1000)
    {
        int isWhole;
        Check(Native.bk_world_release_text(Handle));
        Check(Native.bk_world_step_part(Handle, budget, &isWhole));
        return isWhole != 0;
    }

    private bool HasTimeLeft() =>
        MillisecondsPerFrame <= 0 || (Stopwatch.GetTimestamp() - frameBegan) * 1000.0 / Stopwatch.Frequency < MillisecondsPerFrame;

    private void FinishTick()
    {
        if (IsMidTick)
            Step(0);
    }
}
