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
            var walker = WcWalker.Default;
            walker.buoyancy = 1.25f;
            var flight = WcFlight.Default;
            flight.bounce = WC_BOUNCE_STOP;
            var worm = WcBody.New(new WcRect(150, 0, 5, 9));

            for (int volley = 0; volley < 5; volley++)
            {
                var rocket = WcShell.New(new WcPixel(20 + 55 * volley, 0), new WcVec(0.75f, 0));
                var impact = new WcImpact();
                while (!impact.hit)
                {
                    walker.Step(land, ref worm, volley < 3 ? 0.5f : -0.5f);
                    impact = flight.Step(land, ref rocket);
                    land.Flow(worm.area);
                }
                land.Stamp(crater, impact.pixel);
            }
            land.Carve(WcShape.Capsule(new WcPixel(worm.area.x, worm.area.y), new WcPixel(160, 199), 2));

            joiner.ApplyPatch(land.PatchSince(joiner));
            Console.WriteLine(joiner.Checksum().ToString("x16"));
        }
    }
}
