// A world's objects. An agent is an object too.
using System;
using System.Collections.Generic;

namespace Beckon
{
    public sealed partial class World
    {
        /// <summary>Its init graph runs in the next tick, so values that are set before then come first.</summary>
        public ObjectId Create(
            string definition, Vector position, Vector? facing = null, string name = null, string group = null,
            ulong userKey = 0)
        {
            using (var texts = new PinnedTexts())
            {
                BkPlacement placement;
                Native.bk_placement_init(out placement, SizeOf<BkPlacement>.Bytes);
                placement.definition = texts.Add(definition);
                placement.name = texts.Add(name);
                placement.group = texts.Add(group);
                placement.user_key = userKey;
                placement.position = position;
                placement.facing = facing ?? placement.facing;
                ObjectId id;
                Check(Native.bk_object_create(handle, ref placement, out id));
                return id;
            }
        }

        public void Destroy(ObjectId id) => Check(Native.bk_object_destroy(handle, id));

        /// <summary>Oldest first.</summary>
        public ObjectId[] Objects()
        {
            uint count = Clock().object_count;
            var objects = new ObjectId[count];
            CheckRead(Native.bk_world_objects(handle, objects, count, out count));
            return objects;
        }

        /// <summary>The object that was placed with this name, or ObjectId.None.</summary>
        public ObjectId Find(string name)
        {
            ObjectId id;
            Result result = Native.bk_world_find(handle, Utf8.Encode(name), out id);
            if (result == Result.Name)
                return ObjectId.None;
            CheckRead(result);
            return id;
        }

        public bool Exists(ObjectId id)
        {
            BkObjectInfo info;
            return Native.bk_object_info(handle, id, out info, SizeOf<BkObjectInfo>.Bytes) == Result.Ok;
        }

        public ObjectInfo Info(ObjectId id)
        {
            BkObjectInfo i;
            CheckRead(Native.bk_object_info(handle, id, out i, SizeOf<BkObjectInfo>.Bytes));
            var info = new ObjectInfo
            {
                Definition = ids[i.definition], Name = Utf8.Decode(i.name), UserKey = i.user_key,
                Position = i.position, Facing = i.facing, Width = i.width, Depth = i.depth, Speed = i.speed,
                Owner = i.owner, MountedOn = i.mounted_on, EngagedWith = i.engaged_with,
                Interaction = ids[i.interaction], Reason = ids[i.reason],
                Claims = (int)i.claims, Users = (int)i.users, Queued = (int)i.queued,
                IsAgent = i.is_agent != 0, IsPhysical = i.is_physical != 0, IsSolid = i.is_solid != 0,
                IsEnabled = i.is_enabled != 0, IsAutonomous = i.is_autonomous != 0,
            };
            GC.KeepAlive(this);
            return info;
        }

        /// <summary>Reports the first count positions. If one move is invalid, none is made.</summary>
        public void Move(Move[] moves, int count)
        {
            if (count < 0 || count > moves.Length)
                throw new ArgumentOutOfRangeException(nameof(count));
            Check(Native.bk_objects_move(handle, moves, (uint)count));
        }

        /// <summary>Reads a need or an attribute.</summary>
        public Value Get(ObjectId id, string name)
        {
            BkValue value;
            CheckRead(Native.bk_object_get(handle, id, Utf8.Encode(name), out value));
            return Copy(value);
        }

        public void Set(ObjectId id, string name, Value value)
        {
            using (var texts = new PinnedTexts())
            {
                BkValue native = value.ToNative(texts);
                Check(Native.bk_object_set(handle, id, Utf8.Encode(name), ref native));
            }
        }

        public List<Property> Properties(ObjectId id, PropertyKind kind)
        {
            var all = new List<Property>();
            BkProperty p;
            while (Native.bk_object_property(handle, id, kind, (uint)all.Count, out p, SizeOf<BkProperty>.Bytes) != 0)
                all.Add(new Property
                {
                    Name = Utf8.Decode(p.name), Label = Utf8.Decode(p.label), Object = p.@object,
                    Value = Value.From(p.value), Min = p.min, Max = p.max,
                });
            return all;
        }

        public void SetUserKey(ObjectId id, ulong key) => Check(Native.bk_object_set_user_key(handle, id, key));

        public void SetEnabled(ObjectId id, bool enabled) =>
            Check(Native.bk_object_set_enabled(handle, id, enabled ? 1 : 0));

        public void SetTag(ObjectId id, string tag, bool present) =>
            Check(Native.bk_object_set_tag(handle, id, Utf8.Encode(tag), present ? 1 : 0));

        public void SetStock(ObjectId id, string item, uint count) =>
            Check(Native.bk_object_set_stock(handle, id, Utf8.Encode(item), count));

        /// <summary>Gives the object, with all of its group, to an owner or to ObjectId.None.</summary>
        public void SetOwner(ObjectId id, ObjectId owner) => Check(Native.bk_object_set_owner(handle, id, owner));
    }
}
