export { InsightsPage as default } from "@/components/insights/insights-page";
