// Bodies, shells, the rope and routes.
using System;
using static Wormcast.Calls;
using static Wormcast.Native;

namespace Wormcast
{
    public unsafe partial struct WcBody
    {
        public static WcBody New(WcRect area) => wc_body_new(area);

        public bool Jump(float speed)
        {
            bool jumped;
            fixed (WcBody* self = &this)
                Check(wc_body_jump(self, speed, &jumped));
            return jumped;
        }

        public void SetPosition(WcVec position)
        {
            fixed (WcBody* self = &this)
                Check(wc_body_set_position(self, position));
        }

        public bool Resize(Terrain terrain, int width, int height, int layer = WC_LAYER_BODIES)
        {
            bool fits;
            fixed (WcBody* self = &this)
                Check(wc_body_resize(self, terrain.handle, width, height, layer, &fits));
            return fits;
        }
    }

    public unsafe partial struct WcWalker
    {
        public static WcWalker Default => wc_walker_default();

        public WcStep Step(Terrain terrain, ref WcBody body, float walk)
        {
            WcStep step;
            fixed (WcWalker* self = &this)
            fixed (WcBody* moved = &body)
                Check(wc_walker_step(self, terrain.handle, moved, &walk, &step, 1));
            return step;
        }

        public void StepAll(Terrain terrain, WcBody[] bodies, float[] walks, WcStep[] steps = null)
        {
            CheckLength(walks, bodies.Length, nameof(walks));
            CheckLength(steps, bodies.Length, nameof(steps));
            fixed (WcWalker* self = &this)
            fixed (WcBody* moved = bodies)
            fixed (float* asked = walks)
            fixed (WcStep* told = steps)
                Check(wc_walker_step(self, terrain.handle, moved, asked, told, bodies.Length));
        }

        public WcPixel[] StandingPlaces(Terrain terrain, WcRect area, WcPixel size, int headroom = 0)
        {
            var walker = this;
            return Gather<WcPixel>((items, count) =>
            {
                var self = walker;
                fixed (WcPixel* buffer = items)
                    return wc_walker_standing_places(&self, terrain.handle, area, size, headroom, buffer, items.Length, count);
            });
        }
    }

    public unsafe partial struct WcShell
    {
        public static WcShell New(WcPixel pixel, WcVec velocity, int radius = 0) => wc_shell_new(pixel, velocity, radius);

        public void SetPosition(WcVec position)
        {
            fixed (WcShell* self = &this)
                Check(wc_shell_set_position(self, position));
        }

        public bool MoveFree(Terrain terrain, int maxDistance, int layer = WC_LAYER_SHOTS)
        {
            bool isFree;
            fixed (WcShell* self = &this)
                Check(wc_shell_move_free(self, terrain.handle, maxDistance, layer, &isFree));
            return isFree;
        }
    }

    public unsafe partial struct WcFlight
    {
        public static WcFlight Default => wc_flight_default();

        public WcImpact Step(Terrain terrain, ref WcShell shell, params WcRect[] targets)
        {
            WcImpact impact;
            fixed (WcFlight* self = &this)
            fixed (WcShell* moved = &shell)
            fixed (WcRect* boxes = targets)
                Check(wc_flight_step(self, terrain.handle, moved, &impact, 1, boxes, targets.Length));
            return impact;
        }

        public void StepAll(Terrain terrain, WcShell[] shells, WcImpact[] impacts, params WcRect[] targets)
        {
            CheckLength(impacts, shells.Length, nameof(impacts));
            fixed (WcFlight* self = &this)
            fixed (WcShell* moved = shells)
            fixed (WcImpact* told = impacts)
            fixed (WcRect* boxes = targets)
                Check(wc_flight_step(self, terrain.handle, moved, told, shells.Length, boxes, targets.Length));
        }
    }

    /// <summary>A rope from a hook in the ground to a body.</summary>
    public sealed unsafe class Rope : IDisposable
    {
        internal WcRope* handle;

        internal Rope(WcRope* handle)
        {
            this.handle = handle;
        }

        /// <summary>It is null if there is nothing to hook.</summary>
        public static Rope Cast(Terrain terrain, WcBody body, WcPixel to, int layer = WC_LAYER_BODIES)
        {
            WcRope* made;
            Check(wc_rope_cast(terrain.handle, &body, to, layer, &made));
            return made == null ? null : new Rope(made);
        }

        public bool Holds
        {
            get
            {
                bool holds;
                Check(wc_rope_holds(handle, &holds));
                return holds;
            }
        }

        public float Length
        {
            get
            {
                float length;
                Check(wc_rope_length(handle, &length));
                return length;
            }
        }

        public void Wind(float pixels) => Check(wc_rope_wind(handle, pixels));

        public WcStep Step(Terrain terrain, WcWalker walker, ref WcBody body, float swing)
        {
            WcStep step;
            fixed (WcBody* moved = &body)
                Check(wc_rope_step(handle, terrain.handle, &walker, moved, swing, &step));
            return step;
        }

        public WcPixel[] Points()
        {
            return Gather<WcPixel>((items, count) =>
            {
                fixed (WcPixel* buffer = items)
                    return wc_rope_points(handle, buffer, items.Length, count);
            });
        }

        public Rope Clone()
        {
            WcRope* clone;
            Check(wc_rope_clone(handle, &clone));
            return new Rope(clone);
        }

        public void Dispose()
        {
            wc_rope_free(handle);
            handle = null;
        }
    }

    public unsafe partial struct WcRouter
    {
        public static WcRouter Default => wc_router_default();

        public WcPixel[] Find(Terrain terrain, WcBody body, WcPixel goal, out bool arrives)
        {
            var router = this;
            var reported = new bool[1];
            var points = Gather<WcPixel>((items, count) =>
            {
                var self = router;
                var start = body;
                fixed (WcPixel* buffer = items)
                fixed (bool* report = reported)
                    return wc_router_find(&self, terrain.handle, &start, goal, buffer, items.Length, count, report);
            });
            arrives = reported[0];
            return points;
        }

        public WcStep Apply(Terrain terrain, ref WcBody body, WcInput input)
        {
            WcStep step;
            fixed (WcRouter* self = &this)
            fixed (WcBody* moved = &body)
                Check(wc_router_apply(self, terrain.handle, moved, &input, &step));
            return step;
        }
    }

    /// <summary>Steers one body to a goal.</summary>
    public sealed unsafe class Follower : IDisposable
    {
        internal WcFollower* handle;

        internal Follower(WcFollower* handle)
        {
            this.handle = handle;
        }

        public static Follower New(WcPixel goal)
        {
            WcFollower* made;
            Check(wc_follower_new(goal, &made));
            return new Follower(made);
        }

        public WcInput Input(WcRouter router, Terrain terrain, WcBody body)
        {
            WcInput input;
            Check(wc_follower_input(handle, &router, terrain.handle, &body, &input));
            return input;
        }

        public Follower Clone()
        {
            WcFollower* clone;
            Check(wc_follower_clone(handle, &clone));
            return new Follower(clone);
        }

        public void Dispose()
        {
            wc_follower_free(handle);
            handle = null;
        }
    }
}
