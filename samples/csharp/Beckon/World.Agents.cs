// Orders to a world's agents, and what they would choose.
using System;

namespace Beckon
{
    public sealed partial class World
    {
        private delegate Result OptionLister(BkOption[] options, out uint count);

        public void Order(ObjectId agent, Request request)
        {
            using (var texts = new PinnedTexts())
            {
                BkRequest native = request.ToNative(texts);
                Check(Native.bk_agent_order(handle, agent, ref native));
            }
        }

        /// <summary>Ends queued and running requests of a category, or all. A started graph cleans up.</summary>
        public void Cancel(ObjectId agent, string category = null) =>
            Check(Native.bk_agent_cancel(handle, agent, Utf8.Encode(category)));

        /// <summary>Ends the agent's run at once, skipping its cleanup.</summary>
        public void Abort(ObjectId agent) => Check(Native.bk_agent_abort(handle, agent));

        public void SetAutonomous(ObjectId agent, bool autonomous) =>
            Check(Native.bk_agent_set_autonomous(handle, agent, autonomous ? 1 : 0));

        public void SetResponsible(ObjectId agent, string area, bool responsible) =>
            Check(Native.bk_agent_set_area(handle, agent, Utf8.Encode(area), responsible ? 1 : 0));

        /// <summary>For objects of a label, or one, or all. 0 is never; below 0 removes the preference.</summary>
        public void Prefer(
            ObjectId agent, string reason, int priority, string label = null, ObjectId id = ObjectId.None) =>
            Check(Native.bk_agent_prefer(handle, agent, Utf8.Encode(reason), Utf8.Encode(label), id, priority));

        /// <summary>An object's interactions as orders to the agent, each with the cause if it is ruled out.</summary>
        public Option[] Menu(ObjectId agent, ObjectId id) => ListOptions((BkOption[] options, out uint count) =>
            Native.bk_agent_menu(handle, agent, id, options, SizeOf<BkOption>.Bytes, (uint)options.Length, out count));

        /// <summary>What the agent would choose, best first, then what it would rule out. For tools.</summary>
        public Option[] Explain(ObjectId agent, Request request = default(Request))
        {
            using (var texts = new PinnedTexts())
            {
                BkRequest native = request.ToNative(texts);
                return ListOptions((BkOption[] options, out uint count) => Native.bk_agent_explain(
                    handle, agent, ref native, options, SizeOf<BkOption>.Bytes, (uint)options.Length, out count));
            }
        }

        /// <summary>For a game with its own AI: the best free option, or null.</summary>
        public Option? FindBest(ObjectId agent, Request request = default(Request))
        {
            using (var texts = new PinnedTexts())
            {
                BkRequest native = request.ToNative(texts);
                BkOption option;
                Result result = Native.bk_agent_find(handle, agent, ref native, out option, SizeOf<BkOption>.Bytes);
                return IsGranted(result) ? Copy(option) : (Option?)null;
            }
        }

        /// <summary>For a game with its own AI: claims a slot until Release. False if that is ruled out.</summary>
        public bool Claim(ObjectId agent, ObjectId id, string interaction) =>
            IsGranted(Native.bk_agent_claim(handle, agent, id, Utf8.Encode(interaction)));

        public void Release(ObjectId agent, ObjectId id) => Check(Native.bk_agent_release(handle, agent, id));

        private bool IsGranted(Result result)
        {
            Check(result == Result.Refused ? Result.Ok : result);
            return result == Result.Ok;
        }

        private Option[] ListOptions(OptionLister list)
        {
            BkOption[] options;
            uint count = 16;
            do
            {
                options = new BkOption[count];
                CheckRead(list(options, out count));
            } while (count > options.Length);
            Array.Resize(ref options, (int)count);
            return Array.ConvertAll(options, Copy);
        }

        private Option Copy(BkOption option)
        {
            var copy = new Option
            {
                Object = option.@object, Holder = option.holder, Interaction = ids[option.interaction],
                Why = ids[option.why], Point = option.point, Distance = option.distance, Score = option.score,
                Priority = option.priority,
            };
            GC.KeepAlive(this);
            return copy;
        }
    }
}
