// The parts of a world's objects and agents that follow no pattern of the header's.
using System;
using System.Runtime.InteropServices;

namespace Beckon;

public sealed unsafe partial class World
{
    /// <summary>Creates an object or agent. Its init runs in the next tick, so values set before then come first.</summary>
    public ObjectId Create(
        string definition, Vector position, Vector? facing = null, string name = null, string group = null,
        ulong userKey = 0)
    {
        Texts.Room room;
        using var texts = new Texts(&room);
        BkPlacement placement;
        Native.bk_placement_init(&placement, (nuint)sizeof(BkPlacement));
        placement.definition = texts.Add(definition);
        placement.name = texts.Add(name);
        placement.group = texts.Add(group);
        placement.user_key = userKey;
        placement.position = position;
        placement.facing = facing ?? placement.facing;
        ObjectId id;
        Check(Native.bk_object_create(Handle, &placement, &id));
        return id;
    }

    /// <summary>The object that was placed with this name, or ObjectId.None.</summary>
    public ObjectId Find(string name)
    {
        Texts.Room room;
        using var texts = new Texts(&room);
        ObjectId id;
        Result result = Native.bk_world_find(Handle, texts.Add(name), &id);
        CheckRead(result == Result.Name ? Result.Ok : result, name);
        return id;
    }

    public bool Exists(ObjectId id) => Native.bk_objects_positions(Handle, &id, 1, 0, null, null) == Result.Ok;

    /// <summary>Reports positions. If one move is invalid, none is made. A Facing of zero stays as it was.</summary>
    public void Move(ReadOnlySpan<Move> moves)
    {
        fixed (Move* first = &First(moves))
            Check(Native.bk_objects_move(Handle, first, (uint)moves.Length));
    }

    /// <summary>Reports the first count positions.</summary>
    public void Move(Move[] moves, int count) => Move(moves.AsSpan(0, count));

    /// <summary>
    /// Reads where objects are, a fraction (0 to 1) of the way to the next tick. If one is gone it gets NaN, and the call
    /// throws once the others are read.
    /// </summary>
    public void Positions(
        ReadOnlySpan<ObjectId> ids, Span<Vector> positions, Span<Vector> facings = default, double fraction = 0)
    {
        RequireRoom(ids, positions.Length, nameof(positions));
        RequireRoom(ids, facings.IsEmpty ? ids.Length : facings.Length, nameof(facings));
        fixed (ObjectId* first = &First(ids))
        fixed (Vector* position = positions, facing = facings)
            CheckRead(Native.bk_objects_positions(Handle, first, (uint)ids.Length, fraction, position, facing), null);
    }

    /// <summary>
    /// Reads a need, a number or a flag of many objects, by a name from Resolve. One that lacks it gets NaN. So does one
    /// that is gone, and the call then throws once the others are read.
    /// </summary>
    public void Get(ReadOnlySpan<ObjectId> ids, NameId name, Span<double> numbers)
    {
        RequireRoom(ids, numbers.Length, nameof(numbers));
        fixed (ObjectId* first = &First(ids))
        fixed (double* number = numbers)
            CheckRead(Native.bk_objects_get(Handle, first, (uint)ids.Length, name, number), null);
    }

    /// <summary>For objects of a label, or one, or all. 0 is never; below 0 removes the preference.</summary>
    public void Prefer(ObjectId agent, string reason, int priority, string label = null, ObjectId id = ObjectId.None)
    {
        Texts.Room room;
        using var texts = new Texts(&room);
        Check(Native.bk_agent_prefer(Handle, agent, texts.Add(reason), texts.Add(label), id, priority));
    }

    /// <summary>For a game with its own AI: the best free option for a request, or null.</summary>
    public Option? FindBest(ObjectId agent, Request request = default)
    {
        Texts.Room room;
        using var texts = new Texts(&room);
        BkRequest raw = request.ToNative(texts);
        BkOption option;
        bool found = IsGranted(Native.bk_agent_find(Handle, agent, &raw, &option, (nuint)sizeof(BkOption)));
        return Keep(found ? Option.FromNative(option) : (Option?)null);
    }

    /// <summary>For a game with its own AI: claims a slot until Release. False if that is ruled out.</summary>
    public bool Claim(ObjectId agent, ObjectId id, string interaction)
    {
        Texts.Room room;
        using var texts = new Texts(&room);
        return IsGranted(Native.bk_agent_claim(Handle, agent, id, texts.Add(interaction)));
    }

    // Debian's Mono cannot pin or index a ReadOnlySpan as other runtimes do.
    private static ref T First<T>(ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

    private static void RequireRoom(ReadOnlySpan<ObjectId> ids, int room, string parameter)
    {
        if (room < ids.Length)
            throw new ArgumentException($"There is room for {room} of {ids.Length} objects.", parameter);
    }

    private bool IsGranted(Result result)
    {
        Check(result == Result.Refused ? Result.Ok : result);
        return result == Result.Ok;
    }
}
