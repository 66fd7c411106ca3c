import { createContext, use } from "react";
import type { Fabric } from "../api/types";

export const FabricContext = createContext<Fabric | undefined>(undefined);

/** The fabric on screen. Only the views of a fabric may ask. */
export const useFabric = () => use(FabricContext)!;
