// The scenario of `examples/c/barrage.c`.
using System;
using Wormcast;
using static Wormcast.Native;

static class Barrage
{
    static void Main()
    {
        using (var land = Terrain.Generate(320, 200, WC_STYLE_LAKES, 7))
        using (var joiner = land.Clone())
        using (var crater = Stamp.Crater(12))
        {
            land.Fill(WcShape.Circle(new WcPixel(100, 20), 10), WC_MATERIAL_SAND);
            land.Pour(WcShape.Rectangle(new WcRect(200, 5, 30, 10)));
            var slick = WcShape.Rectangle(new WcRect(250, 14, 30, 6));
            land.Fill(WcShape.Rectangle(new WcRect(240, 20, 80, 8)), WC_MATERIAL_WOOD);
            land.Add(slick, WC_FLUID_OIL);
            land.Ignite(slick);
            var breaker = Breaker.New();
            land.Carve(WcShape.Circle(new WcPixel(316, 24), 9));
            var walker = WcWalker.Default;
            walker.buoyancy = 1.25f;
            var flight = WcFlight.Default;
            flight.bounce = WC_BOUNCE_STOP;
            var worms = new[] { WcBody.New(new WcRect(150, 0, 5, 9)) };

            for (int volley = 0; volley < 5; volley++)
            {
                var rocket = WcShell.New(new WcPixel(20 + 55 * volley, 0), new WcVec(0.75f, 0));
                var impact = new WcImpact();
                while (!impact.hit)
                {
                    walker.Step(land, ref worms[0], volley < 3 ? 0.5f : -0.5f);
                    impact = flight.Step(land, ref rocket);
                    land.Flow(worms[0].area);
                    breaker.Step(land, worms);
                }
                breaker.Blast(land, crater, impact.pixel);
            }
            land.Carve(WcShape.Capsule(new WcPixel(worms[0].area.x, worms[0].area.y), new WcPixel(160, 199), 2));

            joiner.ApplyPatch(land.PatchSince(joiner));
            Console.WriteLine(joiner.Checksum().ToString("x16"));
        }
    }
}
