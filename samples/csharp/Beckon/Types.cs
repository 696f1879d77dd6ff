// The values that a game passes and gets. All are copies, and stay good whatever the world does next.
// beckon.h documents each field, under the same name.
using System;
using System.Globalization;

namespace Beckon
{
    /// <summary>An object or agent. Never reused; survives saves and reloads.</summary>
    public enum ObjectId : ulong { None }

    /// <summary>A task. Never reused; survives saves and reloads.</summary>
    public enum Token : ulong { None }

    public enum Result { Ok, Argument, Stale, Name, Type, Content, File, Save, State, Memory, Limit, Refused }
    public enum ValueKind { Number = 1, Flag, Text, Object }
    public enum Tile : byte { Floor, Wall, Solid }
    public enum Phase { Begun = 1, Resumed, Cancelled }
    public enum Outcome { Succeeded = 1, Failed }
    public enum PropertyKind { Need = 1, Attribute, Tag, Stock, Area, Preference, Relation, Queued }

    [Flags]
    public enum TaskKind { Walk = 1, Turn = 2, Mount = 4, Dismount = 8, Animate = 16, Act = 32 }

    /// <summary>Skip the kinds that you do not know: later versions may add more.</summary>
    public enum EventKind
    {
        Claimed = 1, LinedUp, Started, Finished, Failed, Interrupted, Released,
        Unserved, Created, Destroyed, Said, Error, Dropped,
    }

    /// <summary>A call failed, and changed nothing.</summary>
    public sealed class BeckonException : Exception
    {
        public Result Result { get; }

        public BeckonException(Result result, string message) : base(message)
        {
            Result = result;
        }

        internal static void Check(Result result)
        {
            if (result != Result.Ok)
                throw new BeckonException(result, Utf8.Decode(Native.bk_result_text(result)));
        }
    }

    /// <summary>A position or a direction: X runs east, Y south and Z up.</summary>
    public struct Vector
    {
        public double X, Y, Z;

        public Vector(double x, double y, double z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    /// <summary>A new position. A Facing of zero leaves the facing as it was.</summary>
    public struct Move
    {
        public ObjectId Object;
        public Vector Position, Facing;
    }

    /// <summary>A need, attribute or parameter. Only the field that Kind names counts.</summary>
    public struct Value
    {
        public ValueKind Kind;
        public double Number;
        public bool Flag;
        public string Text;
        public ObjectId Object;

        public static implicit operator Value(double number) => new Value { Kind = ValueKind.Number, Number = number };
        public static implicit operator Value(bool flag) => new Value { Kind = ValueKind.Flag, Flag = flag };
        public static implicit operator Value(string text) => new Value { Kind = ValueKind.Text, Text = text };
        public static Value Of(ObjectId id) => new Value { Kind = ValueKind.Object, Object = id };

        public override string ToString()
        {
            switch (Kind)
            {
                case ValueKind.Number: return Number.ToString(CultureInfo.InvariantCulture);
                case ValueKind.Flag: return Flag ? "true" : "false";
                case ValueKind.Object: return Object.ToString();
                default: return Text ?? "";
            }
        }

        internal static Value From(BkValue value) => new Value
        {
            Kind = value.type, Number = value.number, Flag = value.flag != 0, Object = value.@object,
            Text = value.type == ValueKind.Text ? Utf8.Decode(value.text) : null,
        };

        internal BkValue ToNative(PinnedTexts texts) => new BkValue
        {
            type = Kind, number = Number, flag = Flag ? 1 : 0, @object = Object, text = texts.Add(Text),
        };
    }

    public struct Diagnostic
    {
        public string File, Code, Message;
        public int Line;
        public bool IsError;

        public override string ToString() => $"{File}:{Line}: {(IsError ? "error" : "warning")}: {Message} [{Code}]";
    }

    public struct Definition
    {
        public string Id, Name, Package;
    }

    /// <summary>Has either File and Bytes, or the game's own Uri.</summary>
    public struct Asset
    {
        public string Kind, File, Uri;
        public byte[] Bytes;
    }

    public struct Area
    {
        public string Name;
        public Vector From, To;
    }

    public struct WorldEvent
    {
        public ulong Tick;
        public EventKind Kind;
        public int Priority;
        public ObjectId Agent, Object;
        public ulong AgentKey, ObjectKey;
        public string Interaction, Reason, Text;

        /// <summary>The word for its kind: "claimed", "lined_up", ...</summary>
        public string KindName => Utf8.Decode(Native.bk_event_name(Kind));
    }

    /// <summary>Work for the game, to be ended with World.FinishTask.</summary>
    public struct AgentTask
    {
        public Token Token;
        public TaskKind Kind;
        public Phase Phase;
        public ObjectId Agent, Target;
        public ulong AgentKey, TargetKey;
        public Vector Point, Facing;
        public double Radius, Minutes;
        public string Name;
    }

    public struct ObjectInfo
    {
        public string Definition, Name;
        public ulong UserKey;
        public Vector Position, Facing;
        public double Width, Depth, Speed;
        public ObjectId Owner, MountedOn, EngagedWith;
        public string Interaction, Reason;
        public int Claims, Users, Queued;
        public bool IsAgent, IsPhysical, IsSolid, IsEnabled, IsAutonomous;
    }

    public struct Property
    {
        public string Name, Label;
        public ObjectId Object;
        public Value Value;
        public double Min, Max;
    }

    /// <summary>An interaction of an object, as one agent sees it. Why is null unless it is ruled out.</summary>
    public struct Option
    {
        public ObjectId Object, Holder;
        public string Interaction, Why;
        public Vector Point;
        public double Distance, Score;
        public int Priority;
    }

    /// <summary>A reason, or one interaction of one object. With neither, it is free will in a search.</summary>
    public struct Request
    {
        public string Reason, Interaction, Items, Category;
        public ObjectId Object, Target;
        public int? Urgency;
        public uint Count;
        public bool Resume;

        internal BkRequest ToNative(PinnedTexts texts)
        {
            BkRequest request;
            Native.bk_request_init(out request, SizeOf<BkRequest>.Bytes);
            request.urgency = Urgency ?? request.urgency;
            request.reason = texts.Add(Reason);
            request.@object = Object;
            request.interaction = texts.Add(Interaction);
            request.items = texts.Add(Items);
            request.count = Count;
            request.resume = Resume ? 1 : 0;
            request.target = Target;
            request.category = texts.Add(Category);
            return request;
        }
    }

    /// <summary>The length of an agent's walk; negative if there is no path. It may give up beyond cutoff.</summary>
    public delegate double DistanceFunction(ObjectId agent, Vector from, Vector to, double cutoff);

    /// <summary>How to make a world. What is left at zero or null has its default.</summary>
    public struct WorldOptions
    {
        /// <summary>The scene to start from; "" for the package's own; null for an empty world.</summary>
        public string Scene;
        public TaskKind HostTasks;
        public ulong Seed;
        public uint TicksPerMinute, DecisionsPerTick;
        public DistanceFunction Distance;
    }
}
