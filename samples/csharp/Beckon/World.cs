// A world's clock, events, tasks and saves: BkWorld. Its objects and agents are in the other parts of the class.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Beckon
{
    /// <summary>Step it, then read its events and tasks. A call that fails throws BeckonException.</summary>
    public sealed partial class World : IDisposable
    {
        private readonly WorldHandle handle;
        private readonly IdCache ids = new IdCache();
        private readonly Distances distances;

        public World(Library library, WorldOptions options = default(WorldOptions))
        {
            BkWorldDef def;
            Native.bk_world_def_init(out def, SizeOf<BkWorldDef>.Bytes);
            def.host_tasks = options.HostTasks;
            def.seed = options.Seed;
            def.ticks_per_minute = options.TicksPerMinute;
            def.decisions_per_tick = options.DecisionsPerTick;
            if (options.Distance != null)
                distances = new Distances(options.Distance, ref def);
            using (var texts = new PinnedTexts())
            {
                def.scene = texts.Add(options.Scene);
                BeckonException.Check(Native.bk_world_create(library.Handle, ref def, out handle));
            }
        }

        public void Dispose() => handle.Dispose();

        public ulong Tick => Clock().tick;

        /// <summary>Since midnight of day 0.</summary>
        public double Minutes => Clock().minutes;

        public int TicksPerMinute => (int)Clock().ticks_per_minute;

        /// <summary>Equal on every machine for equal packages, seed and inputs.</summary>
        public ulong Hash()
        {
            ulong hash;
            CheckRead(Native.bk_world_hash(handle, out hash));
            return hash;
        }

        /// <summary>The scene's map, as [x, y]; empty without one.</summary>
        public Tile[,] Map()
        {
            BkWorldInfo info = Clock();
            var map = new Tile[info.map_width, info.map_height];
            for (int i = 0; i < map.Length; i++)
                map[i % info.map_width, i / info.map_width] = (Tile)Marshal.ReadByte(info.tiles, i);
            GC.KeepAlive(this);
            return map;
        }

        public void Step(uint ticks = 1) => Check(Native.bk_world_step(handle, ticks));

        /// <summary>Takes the oldest unread event. A step drops what an earlier step left unread.</summary>
        public bool NextEvent(out WorldEvent next)
        {
            BkEvent e;
            bool found = Native.bk_world_next_event(handle, out e, SizeOf<BkEvent>.Bytes) != 0;
            next = !found ? default(WorldEvent) : new WorldEvent
            {
                Tick = e.tick, Kind = e.kind, Priority = e.priority, Agent = e.agent, Object = e.@object,
                AgentKey = e.agent_key, ObjectKey = e.object_key,
                Interaction = ids[e.interaction], Reason = ids[e.reason], Text = Utf8.Decode(e.text),
            };
            GC.KeepAlive(this);
            return found;
        }

        /// <summary>Takes the oldest unread announcement of a task.</summary>
        public bool NextTask(out AgentTask next)
        {
            BkTask t;
            bool found = Native.bk_world_next_task(handle, out t, SizeOf<BkTask>.Bytes) != 0;
            next = !found ? default(AgentTask) : new AgentTask
            {
                Token = t.token, Kind = t.kind, Phase = t.phase, Agent = t.agent, Target = t.target,
                AgentKey = t.agent_key, TargetKey = t.target_key, Point = t.point, Facing = t.facing,
                Radius = t.radius, Minutes = t.minutes, Name = ids[t.name],
            };
            GC.KeepAlive(this);
            return found;
        }

        public Value TaskParameter(Token token, string name)
        {
            BkValue value;
            CheckRead(Native.bk_task_parameter(handle, token, Utf8.Encode(name), out value));
            return Copy(value);
        }

        public void FinishTask(Token token, Outcome outcome = Outcome.Succeeded) =>
            Check(Native.bk_task_finish(handle, token, outcome, null));

        /// <summary>Ends an action with its result.</summary>
        public void FinishTask(Token token, Outcome outcome, Value result)
        {
            using (var texts = new PinnedTexts())
                Check(Native.bk_task_finish(handle, token, outcome, new[] { result.ToNative(texts) }));
        }

        /// <summary>Reads an attribute of the package.</summary>
        public Value Get(string name)
        {
            BkValue value;
            CheckRead(Native.bk_world_get(handle, Utf8.Encode(name), out value));
            return Copy(value);
        }

        public void Set(string name, Value value)
        {
            using (var texts = new PinnedTexts())
            {
                BkValue native = value.ToNative(texts);
                Check(Native.bk_world_set(handle, Utf8.Encode(name), ref native));
            }
        }

        public List<Area> Areas()
        {
            var all = new List<Area>();
            BkArea next;
            while (Native.bk_world_area(handle, (uint)all.Count, out next, SizeOf<BkArea>.Bytes) != 0)
                all.Add(new Area { Name = Utf8.Decode(next.name), From = next.from, To = next.to });
            return all;
        }

        public void SetArea(string area, Vector from, Vector to) =>
            Check(Native.bk_world_set_area(handle, Utf8.Encode(area), new[] { from }, new[] { to }));

        public void RemoveArea(string area) => Check(Native.bk_world_set_area(handle, Utf8.Encode(area), null, null));

        public byte[] Save()
        {
            UIntPtr size;
            CheckRead(Native.bk_world_save(handle, null, UIntPtr.Zero, out size));
            var bytes = new byte[size.ToUInt64()];
            CheckRead(Native.bk_world_save(handle, bytes, size, out size));
            return bytes;
        }

        /// <summary>Afterwards forget your tasks and list the objects: open tasks come again, as resumed.</summary>
        public void Load(byte[] save)
        {
            Result result = Native.bk_world_load(handle, save, (UIntPtr)(save?.Length ?? 0));
            ids.Clear();
            Check(result);
        }

        /// <summary>Moves the world to another linked library, by the rules of Load.</summary>
        public void Reload(Library library)
        {
            Result result = Native.bk_world_reload(handle, library.Handle);
            ids.Clear();
            Check(result);
        }

        private BkWorldInfo Clock()
        {
            BkWorldInfo info;
            BeckonException.Check(Native.bk_world_info(handle, out info, SizeOf<BkWorldInfo>.Bytes));
            return info;
        }

        // Here and elsewhere, KeepAlive stops the collector from freeing the world while its text is being copied.
        private Value Copy(BkValue value)
        {
            Value copy = Value.From(value);
            GC.KeepAlive(this);
            return copy;
        }

        // Only a call that changes the world leaves a message of its own.
        private void Check(Result result)
        {
            string message = result == Result.Ok ? null : Utf8.Decode(Native.bk_world_error(handle));
            distances?.ThrowWhatItCaught();
            if (message != null)
                throw new BeckonException(result, message);
        }

        private void CheckRead(Result result)
        {
            distances?.ThrowWhatItCaught();
            BeckonException.Check(result);
        }
    }
}
