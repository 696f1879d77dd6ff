// What the generated types lack. All that a game gets is a copy, and stays good whatever the world does next.
using System;
using System.Globalization;

namespace Beckon;

/// <summary>A call failed and, unless it says otherwise, changed nothing.</summary>
public sealed class BeckonException : Exception
{
    public BeckonException(Result result, string message) : base(message)
    {
        Result = result;
    }

    public Result Result { get; }

    /// <summary>Where the call was about a name, the message gives it.</summary>
    internal static unsafe void Check(Result result, string name = null)
    {
        if (result == Result.Ok)
            return;
        string message = Texts.Read(Native.bk_result_text(result));
        throw new BeckonException(result, result == Result.Name && name != null ? $"{message}: {name}" : message);
    }
}

/// <summary>A need, attribute or parameter. Only the field that Kind names counts.</summary>
public struct Value
{
    public ValueKind Kind;
    public double Number;
    public bool Flag;
    public string Text;
    public ObjectId Object;

    public static implicit operator Value(double number) => new() { Kind = ValueKind.Number, Number = number };

    public static implicit operator Value(bool flag) => new() { Kind = ValueKind.Flag, Flag = flag };

    public static implicit operator Value(string text) => new() { Kind = ValueKind.Text, Text = text };

    public static Value Of(ObjectId id) => new() { Kind = ValueKind.Object, Object = id };

    public override readonly string ToString() => Kind switch
    {
        ValueKind.Number => Number.ToString(CultureInfo.InvariantCulture),
        ValueKind.Flag => Flag ? "true" : "false",
        ValueKind.Object => Object.ToString(),
        _ => Text ?? "",
    };

    internal static unsafe Value FromNative(in BkValue raw) => new()
    {
        Kind = raw.type,
        Number = raw.number,
        Flag = raw.flag != 0,
        Object = raw.@object,
        Text = Texts.Read(raw.text),
    };

    internal readonly unsafe BkValue ToNative(Texts texts) =>
        new() { type = Kind, number = Number, flag = Flag ? 1 : 0, @object = Object, text = texts.Add(Text) };
}

public partial struct Vector
{
    /// <summary>X runs east, Y south and Z up.</summary>
    public Vector(double x, double y, double z = 0)
    {
        X = x;
        Y = y;
        Z = z;
    }

    public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
}

public partial struct Diagnostic
{
    public override readonly string ToString() => $"{File}:{Line}: {(IsError ? "error" : "warning")}: {Message} [{Code}]";
}

public partial struct WorldEvent
{
    /// <summary>The word for its kind: "claimed", "lined_up", ...</summary>
    public readonly unsafe string KindName => Texts.Read(Native.bk_event_name((int)Kind));
}

#pragma warning disable CS0282 // an Asset never crosses to C, so the order of its fields does not matter
public partial struct Asset
{
    /// <summary>The file's content; null for a Uri.</summary>
    public byte[] Bytes;
}
#pragma warning restore CS0282

/// <summary>How to make a world. What is left at zero or null has its default.</summary>
public struct WorldOptions
{
    /// <summary>The scene to start from; "" for the package's own; null for an empty world.</summary>
    public string Scene;

    /// <summary>The tasks that the game does; the rest use the built-in stand-ins.</summary>
    public TaskKind HostTasks;

    public ulong Seed;
    public uint TicksPerMinute, DecisionsPerTick;

    /// <summary>The game's own walking distances, a point at a time.</summary>
    public DistanceFunction Distance;

    /// <summary>In place of Distance, for a game that can answer many points with one search.</summary>
    public DistancesFunction Distances;
}
